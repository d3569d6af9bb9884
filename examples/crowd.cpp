// A thousand skinned figures, each at its own point in its own animation: crowd OUT.png [MODEL]
#include <sheaf/sheaf.hpp>

#include <glm/gtc/quaternion.hpp>

#include <iostream>
#include <random>

namespace {

constexpr std::uint32_t jointCount = 4;
constexpr float boneLength = 0.4f;

/// A stack of beads, each bound to the two joints that it lies between.
sheaf::MeshData makeBeads() {
    sheaf::MeshData body{.influences = {{}}};
    for (int bead = 0; bead < 6; ++bead) {
        const sheaf::MeshData ball = sheaf::makeSphere(bead == 5 ? 0.24f : 0.18f, 10);
        for (const std::uint32_t index : ball.indices)
            body.indices.push_back(index + static_cast<std::uint32_t>(body.positions.size()));
        body.normals.insert(body.normals.end(), ball.normals.begin(), ball.normals.end());
        for (const glm::vec3& point : ball.positions) {
            const glm::vec3 position = body.positions.emplace_back(point + glm::vec3(0, 0.18 + 0.26 * bead, 0));
            const float along = glm::clamp(position.y / boneLength - 0.5f, 0.f, jointCount - 1.001f);
            body.influences[0].push_back({{along, along + 1, 0, 0}, {1 - glm::fract(along), glm::fract(along), 0, 0}});
        }
    }
    return body;
}

/// Bends every joint to and fro about `axis`.
sheaf::Animation makeSway(const char* name, const glm::vec3& axis) {
    sheaf::Curve curve{.times = {0, 0.5, 1}};
    for (const float angle : {-0.3f, 0.3f, -0.3f}) {
        const glm::quat turn = glm::angleAxis(angle, axis);
        for (const float number : {turn.x, turn.y, turn.z, turn.w}) curve.values.push_back(number);
    }
    sheaf::Animation animation{name, 0, 1};
    for (std::uint32_t joint = 0; joint < jointCount; ++joint)
        animation.channels.push_back({joint, sheaf::ChannelTarget::Step, 0, curve});
    return animation;
}

std::shared_ptr<sheaf::Model> makeDancer() {
    sheaf::ModelData model{.geometries = {{"body", {{std::make_shared<sheaf::Mesh>(makeBeads())}}}},
                           .skins = {{"spine"}},
                           .animations = {makeSway("sway", {0, 0, 1}), makeSway("bow", {1, 0, 0})}};
    for (std::uint32_t joint = 0; joint < jointCount; ++joint) {
        const auto rest = sheaf::Transform::at({0, joint == 0 ? 0 : boneLength, 0});
        model.nodes.push_back(
            {.parent = joint == 0 ? sheaf::ModelIndex() : joint - 1, .transform = rest, .stack = joint});
        model.stacks.push_back({rest, {{sheaf::StepKind::Quaternion, {0, 0, 0, 1}}}});
        model.skins[0].joints.push_back({joint, sheaf::Transform::at({0, -double{boneLength} * joint, 0})});
    }
    model.nodes.push_back({.geometry = 0, .skin = 0});
    return std::make_shared<sheaf::Model>(std::move(model));
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2 && argc != 3) throw std::invalid_argument("usage: crowd OUT.png [MODEL]");

    auto engine = sheaf::Engine::headless();
    const auto model = argc == 3 ? engine.resources().load<sheaf::Model>(argv[2]) : makeDancer();
    sheaf::Scene scene;
    const sheaf::NodeId sample = scene.add(model);
    const auto scale = static_cast<float>(1.8 / glm::length(scene.bounds(sample).size()));
    scene.remove(sample);

    std::mt19937 random(1);
    const auto any = [&] { return std::uniform_real_distribution(0.f, 1.f)(random); };
    const auto anyAnimation = [&] {
        return static_cast<int>(random() % std::max<std::size_t>(model->data().animations.size(), 1));
    };
    for (int i = 0; i < 1000; ++i) {
        const int column = i % 40, row = i / 40;
        const sheaf::Pose place{
            {1.3 * (column - 19.5), 0, -1.6 * row}, glm::quat(glm::vec3(0, any() - 0.5f, 0)), glm::vec3(scale)};
        const sheaf::NodeId figure = scene.add(model, {.transform = place});
        if (argc == 2)
            scene.setStyle(figure, {.tint = {0.45f + 0.42f * glm::cos(6.28f * any() + glm::vec3(0, 2, 4)), 1}});
        scene.play(figure, anyAnimation(), {.time = 3 * any(), .speed = 0.8 + 0.4 * any()});
        if (i % 3 == 0) scene.crossFade(figure, anyAnimation(), 0.5);
    }
    scene.add({std::make_shared<sheaf::Mesh>(sheaf::makePlane({.size = {300, 300}}))},
              {.flags = {.castShadow = false}});
    scene.add(sheaf::Light{.intensity = 1.8f}, {.transform = sheaf::Transform::lookingAt({-3, 4, 2}, {0, 0, 0})});

    scene.advance(0.25);
    const auto image = engine.renderImage(scene, sheaf::Camera::lookingAt({3, 4.5, 7}, {0, 0, -5}),
                                          {.environment = {.intensity = 0.5f}});
    const sheaf::Statistics drawn = engine.renderer().statistics();
    std::cout << drawn.instances << " instances in " << drawn.drawCalls << " draw calls, shadows included\n";
    engine.resources().save(image, argv[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
