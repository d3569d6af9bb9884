// A still life in a sunlit room, all made in code: showcase [fast|high|best [HEIGHT]] OUT.png
#include <sheaf/sheaf.hpp>

#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <iostream>
#include <map>
#include <numbers>

namespace {

using Parameters = std::initializer_list<std::pair<const char*, sheaf::ParameterValue>>;

std::shared_ptr<sheaf::Material> material(const glm::vec3& color, double roughness, Parameters others = {}) {
    auto result = std::make_shared<sheaf::Material>();
    result->set("baseColor", glm::vec4(color, 1)).set("roughness", roughness);
    for (const auto& [name, value] : others) result->set(name, value);
    return result;
}

std::shared_ptr<sheaf::Mesh> mesh(sheaf::MeshData data) {
    return std::make_shared<sheaf::Mesh>(std::move(data));
}

/// A sheaf: straight golden rods, each leaning a little, which together make a curved waist.
void addSheaf(sheaf::Scene& scene) {
    constexpr int rods = 44;
    const auto gold = material({1, 0.74f, 0.32f}, 0.28, {{"metallic", 1}});
    const sheaf::ObjectId rod = scene.addObject({"rod", {{mesh(sheaf::makeCylinder(0.021f, 2.3f, 12)), gold}}});
    const sheaf::ObjectId ear = scene.addObject({"ear", {{mesh(sheaf::makeSphere(0.05f, 16)), gold}}});
    for (int i = 0; i < rods; ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / rods;
        const glm::quat turn = glm::angleAxis(angle, glm::vec3(0, 1, 0));
        const sheaf::Pose pose{turn * glm::vec3(0.33f, 1.14f, 0), turn * glm::angleAxis(0.5f, glm::vec3(1, 0, 0))};
        const sheaf::NodeId stalk = scene.add(rod, {.transform = pose});
        scene.add(ear, {.parent = stalk, .transform = sheaf::Pose{.position = {0, 1.24, 0}, .scale = {1, 3.2f, 1}}});
    }
    scene.add({mesh(sheaf::makeCylinder(0.37f, 0.13f, 64)), material({0.45f, 0.015f, 0.02f}, 0.5, {{"clearcoat", 1}})},
              {.transform = sheaf::Transform::at({0, 1.14, 0})});
    scene.add({mesh(sheaf::makeCylinder(0.95f, 0.14f, 96)), material(glm::vec3(0.02f), 0.25)},
              {.transform = sheaf::Transform::at({0, 0.07, 0})});
}

void addBalls(sheaf::Scene& scene) {
    struct Ball {
        double x, z;
        float radius;
        std::shared_ptr<sheaf::Material> look;
    };
    const Ball balls[] = {
        {-2.5, -0.3, 0.62f, material({0.5f, 0.012f, 0.02f}, 0.45, {{"metallic", 0.4}, {"clearcoat", 1}})},
        {-1.35, 1.2, 0.46f,
         material(glm::vec3(1), 0,
                  {{"transmission", 1},
                   {"thickness", 1.6},
                   {"attenuationColor", glm::vec3(0.35f, 0.85f, 0.7f)},
                   {"attenuationDistance", 1}})},
        {-2.45, 1.6, 0.27f, material(glm::vec3(0.95f), 0.06, {{"metallic", 1}})},
        {1.3, 1.3, 0.38f,
         material(glm::vec3(0.25f), 0.15, {{"metallic", 1}, {"iridescence", 1}, {"iridescenceIor", 1.8}})},
        {2.3, -0.2, 0.66f,
         material({0.005f, 0.03f, 0.16f}, 0.9, {{"sheenColor", glm::vec3(0.2f, 0.5f, 1)}, {"sheenRoughness", 0.45}})},
        {2.4, 1.5, 0.3f, material({0.96f, 0.56f, 0.42f}, 0.3, {{"metallic", 1}, {"anisotropy", 0.8}})},
    };
    const auto sphere = mesh(sheaf::makeSphere(1, 96));
    for (const Ball& ball : balls)
        scene.add({sphere, ball.look}, {.transform = sheaf::Pose{.position = {ball.x, ball.radius, ball.z},
                                                                 .scale = glm::vec3(ball.radius)}});
}

void addBox(sheaf::Scene& scene, const glm::vec3& low, const glm::vec3& high,
            const std::shared_ptr<sheaf::Material>& look) {
    scene.add({mesh(sheaf::makeBox(high - low)), look}, {.transform = sheaf::Transform::at((low + high) / 2.f)});
}

/// Open behind the camera and, between pillars, on the left. The right wall tints the shade, and the back one has a
/// mirror and a glowing niche.
void addRoom(sheaf::Scene& scene) {
    const auto plaster = material({0.78f, 0.76f, 0.72f}, 0.9);
    addBox(scene, {-40, -0.2f, -40}, {40, 0, 40}, material({0.52f, 0.5f, 0.47f}, 0.22));
    addBox(scene, {-4.6f, 5, -3}, {4.4f, 5.2f, 7}, plaster);
    addBox(scene, {-4.6f, 0, -3}, {4.4f, 5, -2.8f}, plaster);
    addBox(scene, {4.2f, 0, -2.8f}, {4.4f, 5, 7}, material({0.62f, 0.16f, 0.07f}, 0.9));
    for (const float z : {-2.8f, -0.6f, 1.6f, 3.8f, 6.f}) addBox(scene, {-4.6f, 0, z}, {-4.3f, 5, z + 0.45f}, plaster);

    addBox(scene, {1.45f, 0.25f, -2.8f}, {3.65f, 3.05f, -2.76f}, material(glm::vec3(0.03f), 0.4));
    addBox(scene, {1.5f, 0.3f, -2.8f}, {3.6f, 3, -2.75f}, material(glm::vec3(0.92f), 0, {{"metallic", 1}}));
    addBox(scene, {-3.4f, 1.9f, -2.8f}, {-1.6f, 1.96f, -2.7f},
           material(glm::vec3(0), 1, {{"emissive", glm::vec3(9, 5.5f, 2.4f)}}));
}

} // namespace

int main(int argc, char** argv) try {
    const std::map<std::string, sheaf::Quality> qualities{
        {"fast", sheaf::Quality::Fast}, {"high", sheaf::Quality::High}, {"best", sheaf::Quality::Best}};
    const auto quality = qualities.find(argc > 2 ? argv[1] : "best");
    if (argc < 2 || argc > 4 || quality == qualities.end())
        throw std::invalid_argument("usage: showcase [fast|high|best [HEIGHT]] OUT.png");
    const int height = argc > 3 ? std::stoi(argv[2]) : 720;

    sheaf::Scene scene;
    addSheaf(scene);
    addBalls(scene);
    addRoom(scene);

    sheaf::RenderSettings settings{.width = height * 16 / 9,
                                   .height = height,
                                   .quality = quality->second,
                                   .environment = {.sky = sheaf::PhysicalSky{.toSun = {-0.8f, 0.5f, 0.3f}}},
                                   .background = sheaf::Background::sky(),
                                   .exposure = 1.5f,
                                   .bloom = 0.02f};
    if (settings.quality == sheaf::Quality::Best) settings.depthOfField = {.aperture = 0.045f, .focusDistance = 8.0};

    auto engine = sheaf::Engine::headless();
    const auto camera = sheaf::Camera::lookingAt({-1.2, 2.3, 8.6}, {0, 1.05, 0}, {.fovDegrees = 27});
    const auto image = engine.renderImage(scene, camera, settings);
    engine.resources().save(image, argv[argc - 1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
