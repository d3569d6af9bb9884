#include "support/rigs.hpp"

#include <glm/gtc/quaternion.hpp>

#include <random>

namespace sheaf::test {
namespace {

TEST_CASE_METHOD(Studio, "Copies of a skinned model play apart, in one draw call") {
    const auto arm = bendingArm(unlit({green, 1}));
    const auto add = [&](double x, double time) {
        const NodeId root = scene.add(arm, {.transform = Pose{.position = {x, 0, 0}, .scale = glm::vec3(0.5)}});
        scene.play(root, "bend", {.time = time});
        return root;
    };
    const NodeId straight = add(-0.5, 0);
    add(0.5, 1);
    const Image picture = draw();
    CHECK(engine.renderer().statistics().drawCalls == 1);
    CHECK(colorAt(picture, -0.2) == green);
    CHECK(colorAt(picture, -0.5, 0.3) == black);
    CHECK(colorAt(picture, 0.8) == black);
    CHECK(colorAt(picture, 0.5, 0.3) == green);

    scene.advance(0.5);
    CHECK(colorAt(draw(), -0.3, 0.2) == green);
    scene.remove(scene.find("elbow", straight));
    CHECK(colorAt(draw(), -0.2) == green);
    scene.remove(straight);
    CHECK(colorAt(draw(), -0.7) == black);
}

TEST_CASE_METHOD(Studio, "A pose is drawn and casts its shadow wherever it has gone") {
    scene.add(bendingArm(matte(red)), {.transform = at(5, 0, 0.5)});
    settings.shadows = {};
    scene.add({square(2), matte()});
    scene.add(whiteSun().light, {.transform = Transform::lookingAt({0, 0, 0}, {0, -1, -1})});
    CHECK(colorAt(draw(), 0.4, -0.5) == looks(white * 0.7071f));
    scene.setPosition(scene.find("elbow"), {-5, 0, 0});
    const Image picture = draw();
    CHECK(colorAt(picture, 0.4) == looks(red * 0.7071f));
    CHECK(colorAt(picture, 0.4, -0.5) == black);
    scene.setPosition(scene.find("elbow"), {-5, 0.3, 0});
    CHECK(colorAt(draw(), 0.4, -0.2) == black);
}

TEST_CASE_METHOD(Studio, "Morph weights come from the model, an animation or the caller") {
    MeshData shape = makePlane({.normal = {0, 0, 1}, .size = glm::vec2(0.2f)});
    shape.morphTargets = {{"right", std::vector(4, glm::vec3(1, 0, 0))}, {"up", std::vector(4, glm::vec3(0, 1, 0))}};
    const NodeId root = scene.add(std::make_shared<Model>(ModelData{
        .nodes = {{.name = "face", .geometry = 0, .morphWeights = {0.5, 0}}},
        .geometries = {{"", {{mesh(shape), unlit({green, 1})}}}},
        .animations = {{"rise", 0, 1, {{0, ChannelTarget::MorphWeights, 1, {.times = {0, 1}, .values = {0, 1}}}}}}}));
    CHECK(colorAt(draw(), 0.5, 0) == green);
    scene.play(root, 0, {.time = 0.75});
    CHECK(colorAt(draw(), 0.5, 0.75) == green);
    scene.setMorphWeights(scene.find("face"), std::array{-0.5f, -0.5f});
    CHECK(colorAt(draw(), -0.5, -0.5) == green);
    CHECK(scene.bounds().center() == Near(glm::dvec3(-0.5, -0.5, 0)));
}

TEST_CASE_METHOD(Stage, "1,000 joints, 12 to a vertex, and 300 morph targets bend a mesh as the CPU does") {
    std::mt19937 random(GENERATE(1, 2));
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    const auto anyVector = [&](float size) { return glm::vec3(between(-1, 1), between(-1, 1), between(-1, 1)) * size; };
    MeshData ball = makeSphere(0.5f, 12);
    const std::size_t count = ball.positions.size();
    ball.influences.assign(3, std::vector<JointInfluence>(count));
    for (std::vector<JointInfluence>& set : ball.influences)
        for (JointInfluence& influence : set)
            for (int i = 0; i < 4; ++i) {
                influence.joints[i] = static_cast<std::uint16_t>(random() % 1000);
                influence.weights[i] = 1.f / 12;
            }
    std::vector<float> weights(300);
    for (float& weight : weights) {
        weight = between(-1, 1);
        MorphTarget& target = ball.morphTargets.emplace_back();
        for (auto* offsets : {&target.positions, &target.normals, &target.tangents})
            for (std::size_t i = 0; i < count; ++i) offsets->push_back(anyVector(random() % 4 == 0 ? 0.01f : 0));
    }
    std::vector<glm::mat4x3> joints(1000);
    for (glm::mat4x3& joint : joints)
        joint = glm::mat4(
            Transform(Pose{anyVector(0.2f) + glm::vec3(9, 0, 0), glm::quat(anyVector(0.5f)), {1.5, 1, 0.5}}).matrix());

    const auto material = matte();
    material->setTexture("normalMap", {image(1, {{200, 150, 230, 255}})});
    lights = {whiteSun({0.3f, -0.4f, -1})};
    settings.shadows.enabled = false;
    const DeformationId deformation = manager.addDeformation();
    manager.setDeformation(deformation, {joints, weights});
    const InstanceId bent = add({mesh(ball), material}, at(-9, 0), {.deformation = deformation});
    const Image onGpu = draw();

    manager.removeDeformation(deformation);
    CHECK(countDifferent(onGpu, draw()) > 500);
    checkError([&] { manager.setOptions(bent, {.deformation = deformation}); }, ErrorCode::StaleHandle);
    add({mesh(deformed(ball, {joints, weights})), material}, at(-9, 0));
    CHECK(countDifferent(onGpu, draw(), 2) <= 4);
}

} // namespace
} // namespace sheaf::test
