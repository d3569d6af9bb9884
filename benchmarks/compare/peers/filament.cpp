// Filament with its standard lit material, post-processing and shadows off.
#include "workload.hpp" // First: Filament defines a macro that breaks nlohmann/json.

#include <backend/PixelBufferDescriptor.h>
#include <filament/Camera.h>
#include <filament/Engine.h>
#include <filament/IndexBuffer.h>
#include <filament/LightManager.h>
#include <filament/Material.h>
#include <filament/MaterialInstance.h>
#include <filament/RenderableManager.h>
#include <filament/Renderer.h>
#include <filament/Scene.h>
#include <filament/TransformManager.h>
#include <filament/VertexBuffer.h>
#include <filament/View.h>
#include <filament/Viewport.h>
#include <geometry/SurfaceOrientation.h>
#include <utils/EntityManager.h>

using namespace filament;

static math::mat4f toFilament(const glm::mat4& m) {
    return reinterpret_cast<const math::mat4f&>(m);
}

int main(int argc, char** argv) {
    const Workload work(argc, argv);
    Engine& engine = *Engine::create(Engine::Backend::OPENGL);
    auto& entities = utils::EntityManager::get();
    auto& transforms = engine.getTransformManager();
    SwapChain* target = engine.createSwapChain(work.width, work.height);
    Renderer* renderer = engine.createRenderer();
    renderer->setClearOptions({.clearColor = {0, 0, 0, 1}, .clear = true});
    Scene* scene = engine.createScene();
    Camera* camera = engine.createCamera(entities.create());
    camera->setProjection(work.fovDegrees, float(work.width) / work.height, work.nearPlane, work.farPlane);
    View* view = engine.createView();
    view->setCamera(camera);
    view->setScene(scene);
    view->setViewport({0, 0, work.width, work.height});
    view->setPostProcessingEnabled(false);
    view->setShadowingEnabled(false);
    const utils::Entity sun = entities.create();
    LightManager::Builder(LightManager::Type::DIRECTIONAL)
        .direction({work.sunDirection.x, work.sunDirection.y, work.sunDirection.z})
        .intensity(110000)
        .build(engine, sun);
    scene->addEntity(sun);

    std::ifstream in(FILAMENT_MATERIAL, std::ios::binary);
    const std::string package{std::istreambuf_iterator<char>(in), {}};
    Material* lit = Material::Builder().package(package.data(), package.size()).build(engine);
    std::vector<MaterialInstance*> materials;
    for (const Surface& surface : work.surfaces)
        materials.emplace_back(lit->createInstance())
            ->setParameter("surface",
                           math::float4(surface.color.r, surface.color.g, surface.color.b, surface.roughness));

    std::vector<std::pair<VertexBuffer*, IndexBuffer*>> meshes;
    for (const auto& geometry : work.geometries) {
        const size_t count = geometry.positions.size();
        std::vector<math::quatf> frames(count);
        geometry::SurfaceOrientation::Builder()
            .vertexCount(count)
            .normals(reinterpret_cast<const math::float3*>(geometry.normals.data()))
            .build()
            ->getQuats(frames.data(), count);
        auto* vertices = VertexBuffer::Builder()
                             .vertexCount(count)
                             .bufferCount(2)
                             .attribute(POSITION, 0, VertexBuffer::AttributeType::FLOAT3)
                             .attribute(TANGENTS, 1, VertexBuffer::AttributeType::FLOAT4)
                             .build(engine);
        vertices->setBufferAt(engine, 0, {geometry.positions.data(), 12 * count});
        vertices->setBufferAt(engine, 1, {frames.data(), 16 * count});
        auto* indices = IndexBuffer::Builder()
                            .indexCount(geometry.indices.size())
                            .bufferType(IndexBuffer::IndexType::UINT)
                            .build(engine);
        indices->setBuffer(engine, {geometry.indices.data(), 4 * geometry.indices.size()});
        meshes.emplace_back(vertices, indices);
        engine.flushAndWait();
    }
    std::vector<utils::Entity> nodes;
    for (const Object& object : work.objects) {
        const auto [vertices, indices] = meshes[object.geometry];
        const utils::Entity node = nodes.emplace_back(entities.create());
        RenderableManager::Builder(1)
            .boundingBox({{0, 0, 0}, math::float3(work.geometries[object.geometry].radius)})
            .geometry(0, RenderableManager::PrimitiveType::TRIANGLES, vertices, indices)
            .material(0, materials[object.surface])
            .build(engine, node);
        transforms.setTransform(transforms.getInstance(node), toFilament(object.pose.matrix()));
        scene->addEntity(node);
        if (nodes.size() % 500 == 0) engine.flushAndWait();
    }

    std::vector<unsigned char> pixels(4 * work.width * work.height);
    const auto draw = [&](int frame, bool readBack) {
        for (int i : work.moving)
            transforms.setTransform(transforms.getInstance(nodes[i]), toFilament(work.poseAt(i, frame).matrix()));
        camera->setModelMatrix(toFilament(work.cameraAt(frame).matrix()));
        renderer->beginFrame(target);
        renderer->render(view);
        if (readBack)
            renderer->readPixels(
                0, 0, work.width, work.height,
                {pixels.data(), pixels.size(), backend::PixelDataFormat::RGBA, backend::PixelDataType::UBYTE});
        renderer->endFrame();
        engine.flushAndWait();
    };
    work.run("filament", [&](int frame) { draw(frame, false); });
    if (!work.imagePath.empty()) {
        const int last = work.warmUp + work.frames - 1;
        draw(last, true);
        for (int i = 0; i < 3; ++i) draw(last, false); // The read completes a few frames later.
        work.saveImage(pixels.data(), false);
    }
    std::_Exit(0);
}
