// One glTF model under environment light through Filament's gltfio, as `sheaf_feature_bench model 1 MODEL` draws it:
// filament_model MODEL [LAST_FRAME.ppm]. The environment is even, which costs the same as any other.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

#include <backend/PixelBufferDescriptor.h>
#include <filament/Camera.h>
#include <filament/Engine.h>
#include <filament/IndirectLight.h>
#include <filament/Renderer.h>
#include <filament/Scene.h>
#include <filament/Texture.h>
#include <filament/View.h>
#include <filament/Viewport.h>
#include <gltfio/AssetLoader.h>
#include <gltfio/ResourceLoader.h>
#include <utils/EntityManager.h>

using namespace filament;

static IndirectLight* makeEnvironment(Engine& engine) {
    constexpr int side = 128, levels = 5;
    static const std::vector<float> light(6 * 3 * side * side, 1);
    Texture* cube = Texture::Builder()
                        .width(side)
                        .height(side)
                        .levels(levels)
                        .sampler(Texture::Sampler::SAMPLER_CUBEMAP)
                        .format(Texture::InternalFormat::R11F_G11F_B10F)
                        .build(engine);
    for (int level = 0; level < levels; ++level)
        cube->setImage(engine, level, {light.data(), 4 * light.size(), Texture::Format::RGB, Texture::Type::FLOAT},
                       Texture::FaceOffsets(0));
    return IndirectLight::Builder().reflections(cube).intensity(30000).build(engine);
}

int main(int argc, char** argv) {
    if (argc < 2) return std::fprintf(stderr, "usage: %s MODEL [LAST_FRAME.ppm]\n", argv[0]), 2;
    constexpr int width = 1280, height = 720, warmUp = 3, frames = 15;
    Engine& engine = *Engine::create(Engine::Backend::OPENGL);
    std::ifstream in(argv[1], std::ios::binary);
    const std::vector<uint8_t> file{std::istreambuf_iterator<char>(in), {}};
    auto* loader = gltfio::AssetLoader::create({&engine, gltfio::createMaterialGenerator(&engine)});
    gltfio::FilamentAsset* asset = file.at(0) == 'g' ? loader->createAssetFromBinary(file.data(), file.size())
                                                     : loader->createAssetFromJson(file.data(), file.size());
    if (!asset || !gltfio::ResourceLoader({&engine, argv[1], true, true}).loadResources(asset)) return 1;

    Scene* scene = engine.createScene();
    scene->addEntities(asset->getEntities(), asset->getEntityCount());
    scene->setIndirectLight(makeEnvironment(engine));
    Camera* camera = engine.createCamera(utils::EntityManager::get().create());
    const Aabb box = asset->getBoundingBox();
    const float size = length(box.max - box.min);
    camera->setProjection(40, double(width) / height, size / 10, size * 10);
    camera->lookAt(box.center() + size * math::float3(0.6, 0.5, 1), box.center());
    View* view = engine.createView();
    view->setCamera(camera);
    view->setScene(scene);
    view->setViewport({0, 0, width, height});
    view->setPostProcessingEnabled(false);
    view->setShadowingEnabled(false);
    SwapChain* target = engine.createSwapChain(width, height);
    Renderer* renderer = engine.createRenderer();
    renderer->setClearOptions({.clearColor = {0, 0, 0, 1}, .clear = true});

    std::vector<double> times;
    std::vector<char> pixels(3 * width * height);
    for (int frame = 0; frame < warmUp + frames; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        renderer->beginFrame(target);
        renderer->render(view);
        if (frame == 1) // The read completes a few frames later.
            renderer->readPixels(0, 0, width, height,
                                 {pixels.data(), pixels.size(), Texture::Format::RGB, Texture::Type::UBYTE});
        renderer->endFrame();
        engine.flushAndWait();
        if (frame >= warmUp)
            times.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(times);
    std::printf("{\"engine\":\"filament\",\"frame_ms\":%.3f}\n", times[times.size() / 2]);
    if (argc > 2) (std::ofstream(argv[2], std::ios::binary) << "P6 1280 720 255\n").write(pixels.data(), pixels.size());
    std::fflush(stdout);
    std::_Exit(0);
}
