// A drive through a landscape with thousands of trees and houses, which saves its last frame: landscape OUT.png
// [FRAMES]
#include <sheaf/sheaf.hpp>

#include <glm/gtc/quaternion.hpp>

#include <iostream>
#include <random>

namespace {

constexpr float worldSize = 1600;

std::shared_ptr<sheaf::Material> paint(const glm::vec3& color, double roughness = 0.9) {
    auto material = std::make_shared<sheaf::Material>();
    material->set("baseColor", glm::vec4(color, 1)).set("roughness", roughness);
    return material;
}

/// A material whose repeating image comes from `colorAt(x, y)`, in sRGB.
template <class ColorAt>
std::shared_ptr<sheaf::Material> pattern(int size, ColorAt colorAt) {
    std::vector<glm::u8vec4> pixels;
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x) pixels.emplace_back(colorAt(x, y), 255);
    auto material = paint(glm::vec3(1));
    material->setTexture("baseColorMap", {std::make_shared<sheaf::Image>(sheaf::ImageFormat{size, size},
                                                                         std::as_bytes(std::span(pixels)))});
    return material;
}

sheaf::MeshPart part(sheaf::MeshData shape, const glm::vec3& offset, std::shared_ptr<sheaf::Material> material,
                     float drawDistance = worldSize) {
    for (glm::vec3& position : shape.positions) position += offset;
    return {.mesh = std::make_shared<sheaf::Mesh>(std::move(shape)),
            .material = std::move(material),
            .drawDistance = drawDistance};
}

void addGround(sheaf::Scene& scene, std::mt19937& random) {
    const auto grain = [&] { return static_cast<int>(random() % 16); };
    const auto grass = pattern(128, [&](int, int) { return glm::ivec3(88, 118, 58) + grain(); });
    const auto asphalt = pattern(128, [&](int x, int y) {
        const bool isPainted = x / 3 == 2 || x / 3 == 40 || (x / 2 == 32 && y < 56);
        return glm::ivec3(isPainted ? 215 : 72) + grain() / 2;
    });
    const sheaf::NodeSetup flat{.flags = {.castShadow = false}};
    scene.add(part(sheaf::makePlane({.size = glm::vec2(2 * worldSize), .tiling = glm::vec2(worldSize / 6)}), {}, grass),
              flat);
    scene.add(
        part(sheaf::makePlane({.distance = 0.05f, .size = {8, worldSize}, .tiling = {1, worldSize / 9}}), {}, asphalt),
        flat);
}

void addTreesAndHouses(sheaf::Scene& scene, std::mt19937& random) {
    // Small parts drop out sooner than the large ones of the same object.
    const auto needles = paint({0.035f, 0.13f, 0.04f}), bark = paint({0.12f, 0.06f, 0.03f});
    const sheaf::ObjectId fir = scene.addObject({"fir",
                                                 {part(sheaf::makeCylinder(0.25f, 2, 6), {0, 1, 0}, bark, 200),
                                                  part(sheaf::makeCone(2.3f, 5.5f, 9), {0, 4.2f, 0}, needles, 700),
                                                  part(sheaf::makeCone(1.6f, 4.5f, 9), {0, 6.8f, 0}, needles, 700)}});
    const sheaf::ObjectId oak =
        scene.addObject({"oak",
                         {part(sheaf::makeCylinder(0.35f, 3, 6), {0, 1.5f, 0}, bark, 200),
                          part(sheaf::makeSphere(2.6f, 12), {0, 4.8f, 0}, paint({0.13f, 0.22f, 0.03f}), 700)}});
    const auto walls = pattern(32, [](int x, int y) {
        return x % 16 >= 5 && x % 16 < 11 && y % 16 >= 4 && y % 16 < 11 ? glm::ivec3(50, 70, 90)
                                                                        : glm::ivec3(232, 222, 200);
    });
    const sheaf::ObjectId house =
        scene.addObject({"house",
                         {part(sheaf::makeBox({8, 6, 8}), {0, 3, 0}, walls),
                          part(sheaf::makeCone(6.4f, 3.5f, 8), {0, 7.7f, 0}, paint({0.35f, 0.07f, 0.04f}))}});

    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    for (int i = 0; i < 12000; ++i) {
        const bool isHouse = i % 12 == 0;
        const float x = between(isHouse ? 16 : 9, worldSize / 4) * (random() % 2 == 0 ? 1.f : -1.f);
        const sheaf::Pose pose{{x, 0, between(-worldSize / 2, worldSize / 2)},
                               glm::angleAxis(between(0, 6.28f), glm::vec3(0, 1, 0)),
                               glm::vec3(between(0.8f, 1.3f))};
        const sheaf::NodeId node = scene.add(isHouse ? house : i % 3 == 0 ? oak : fir, {.transform = pose});
        scene.setStyle(node, {.tint = {between(0.7f, 1), between(0.8f, 1), between(0.7f, 1), 1}});
    }
}

sheaf::NodeId addCar(sheaf::Scene& scene) {
    const auto body = paint({0.6f, 0.02f, 0.02f}, 0.3), dark = paint(glm::vec3(0.015f), 0.2);
    sheaf::GeometryObject car{"car",
                              {part(sheaf::makeBox({1.8f, 0.55f, 4.2f}), {0, 0.65f, 0}, body),
                               part(sheaf::makeBox({1.6f, 0.45f, 2}), {0, 1.15f, 0.3f}, dark),
                               part(sheaf::makeBox({1.65f, 0.06f, 2.05f}), {0, 1.4f, 0.3f}, body)}};
    for (const float x : {-0.75f, 0.75f})
        for (const float z : {-1.3f, 1.3f})
            car.parts.push_back(part(sheaf::makeSphere(0.33f, 16), {x, 0.36f, z}, dark));
    return scene.add(scene.addObject(std::move(car)));
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2 && argc != 3) throw std::invalid_argument("usage: landscape OUT.png [FRAMES]");
    const int frames = argc == 3 ? std::stoi(argv[2]) : 4;

    std::mt19937 random(7);
    sheaf::Scene scene;
    addGround(scene, random);
    addTreesAndHouses(scene, random);
    const sheaf::NodeId car = addCar(scene);
    const sheaf::NodeId chase =
        scene.add(sheaf::Lens{.fovDegrees = 50}, {.parent = car, .transform = sheaf::Transform::at({-1.5, 4.5, 11})});
    scene.setTarget(chase, scene.addEmpty({.parent = car, .transform = sheaf::Transform::at({0, 2.5, -8})}));
    scene.add(sheaf::Light{.color = {1, 0.93f, 0.8f}, .intensity = 4},
              {.transform = sheaf::Transform::lookingAt({-4, 3, 2}, {0, 0, 0})});

    const glm::vec3 haze(0.42f, 0.58f, 0.8f);
    const sheaf::RenderSettings settings{.environment = {.intensity = 0.55f},
                                         .background = sheaf::Background::solid(haze - 0.04f),
                                         .shadows = {.distance = 300},
                                         .fog = {0.002f, haze}};
    auto engine = sheaf::Engine::headless();
    for (int frame = 0; frame < frames; ++frame) {
        scene.setPosition(car, {2, 0.05, 300 - 0.8 * frame});
        engine.renderer().resetStatistics();
        engine.render(scene, scene.camera(chase), settings);
        const sheaf::Statistics drawn = engine.renderer().statistics();
        std::cout << "frame " << frame << ": " << drawn.instances << " instances, " << drawn.drawCalls
                  << " draw calls\n";
    }
    engine.resources().save(engine.readImage(), argv[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
