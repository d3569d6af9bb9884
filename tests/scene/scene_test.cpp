#include "support/stage.hpp"

#include <glm/gtc/quaternion.hpp>

#include <random>

namespace sheaf::test {
namespace {

const glm::quat quarterTurn = glm::angleAxis(glm::radians(90.f), glm::vec3(0, 1, 0));

glm::dvec3 positionOf(const Scene& scene, NodeId node) {
    return scene.worldTransform(node).translation;
}

TEST_CASE("Nodes follow their parents, and can be given another") {
    Scene scene;
    const NodeId arm = scene.addEmpty({"arm", {}, Pose{{1, 0, 0}, quarterTurn, glm::vec3(2)}});
    const NodeId hand = scene.addEmpty({"hand", arm, at(1, 0)});
    CHECK(positionOf(scene, hand) == Near(glm::dvec3(1, 0, -2)));
    scene.setPosition(arm, {0, 5, 0});
    CHECK(positionOf(scene, hand) == Near(glm::dvec3(0, 5, -2)));

    scene.setParent(hand, {}, true);
    CHECK(positionOf(scene, hand) == Near(glm::dvec3(0, 5, -2)));
    scene.setParent(hand, arm);
    CHECK(positionOf(scene, hand) == Near(glm::dvec3(-4, 15, 0)));
    checkError([&] { scene.setParent(arm, hand); }, ErrorCode::InvalidArgument, {"arm"});
}

TEST_CASE("A node keeps its rotation through a scale of zero") {
    Scene scene;
    const NodeId node = scene.addEmpty();
    scene.setRotation(node, quarterTurn);
    scene.setScale(node, glm::vec3(0));
    scene.setScale(node, glm::vec3(1));
    CHECK(scene.transform(node).basis[0] == Near(glm::vec3(0, 0, -1)));
}

TEST_CASE("Nodes are found by name, and removed with what is under them") {
    Scene scene;
    const NodeId left = scene.addEmpty({"left"}), right = scene.addEmpty({"right"});
    const NodeId first = scene.addEmpty({"wheel", left}), second = scene.addEmpty({"wheel", right});
    CHECK(scene.find("wheel") == first);
    CHECK(scene.find("wheel", right) == second);
    CHECK_FALSE(scene.tryFind("door"));
    checkError([&] { return scene.find("door"); }, ErrorCode::NotFound, {"door", "wheel"});
    CHECK_FALSE(scene.modelRoot(first));
    CHECK(scene.descendants() == std::vector{left, first, right, second});

    scene.remove(left);
    scene.addEmpty();
    CHECK(scene.nodeCount() == 3);
    CHECK_FALSE(scene.contains(first));
    checkError([&] { return scene.name(first); }, ErrorCode::StaleHandle, {"node"});
    checkError([&] { scene.addEmpty({.parent = left}); }, ErrorCode::StaleHandle);
}

TEST_CASE("A shared object keeps its id, and changes for every node that shows it") {
    Scene scene;
    const ObjectId lamp = scene.addObject(Light{.intensity = 1});
    const NodeId a = scene.add(lamp), b = scene.add(lamp);
    scene.setObject(lamp, Light{.intensity = 7});
    CHECK(scene.objectOf(a) == scene.objectOf(b));
    CHECK(scene.kind(b) == NodeKind::Light);
    REQUIRE(scene.lights().size() == 2);
    CHECK(scene.lights()[1].light.intensity == 7);
    checkError([&] { scene.setObject(lamp, Lens{}); }, ErrorCode::InvalidArgument);

    scene.setVisible(a, false);
    CHECK(scene.lights().size() == 1);
    scene.removeObject(lamp);
    scene.remove(a);
    scene.remove(b);
    checkError([&] { return scene.object(lamp); }, ErrorCode::StaleHandle);
}

TEST_CASE("Lights and cameras keep aiming at their target") {
    Scene scene;
    const NodeId target = scene.addEmpty({.transform = at(3, 0)});
    const NodeId light = scene.add(Light{}), camera = scene.add(Lens{}, {.transform = at(0, 0, 4)});
    scene.setTarget(light, target);
    scene.setTarget(camera, target);
    CHECK(scene.lights()[0].direction == Near(glm::vec3(1, 0, 0)));
    CHECK(scene.camera(camera).transform.basis[2] == Near(glm::vec3(-0.6, 0, 0.8)));
    scene.setPosition(target, {0, -2, 0});
    CHECK(scene.lights()[0].direction == Near(glm::vec3(0, -1, 0)));
    scene.remove(target);
    CHECK(scene.lights()[0].direction == Near(glm::vec3(0, 0, -1)));
}

TEST_CASE("Bounds, counts and the dump describe what is visible") {
    Scene scene;
    const NodeId group = scene.addEmpty({"two\nlines", {}, at(10, 0)});
    scene.add({mesh(makeBox({2, 4, 6}))}, {"box", group, Pose{.rotation = quarterTurn}});
    scene.add({mesh(makeBox())}, {"ghost", {}, {}, {.visible = false}});
    CHECK(scene.bounds().min == Near(glm::dvec3(7, -2, -1)));
    CHECK(scene.bounds().max == Near(glm::dvec3(13, 2, 1)));
    CHECK(scene.triangleCount() == 12);
    CHECK(scene.dump() == "\"two\\nlines\" at (10, 0, 0)\n"
                          "  \"box\" #0 1 part, 12 triangles\n"
                          "\"ghost\" #1 1 part, 12 triangles hidden\n");
}

TEST_CASE("A chain of 100,000 nodes overflows no stack") {
    Scene scene;
    const NodeId top = scene.addEmpty();
    NodeId last = top;
    for (int i = 0; i < 100'000; ++i) last = scene.addEmpty({.parent = last, .transform = at(1, 0)});
    scene.add({square()}, {.parent = last});
    CHECK(scene.bounds().center().x == 100'000);
    scene.remove(top);
    CHECK(scene.nodeCount() == 0);
}

TEST_CASE("A controller orbits, pans, zooms and flies") {
    CameraController controller(Camera::lookingAt({0, 0, 4}, {0, 0, 0}, {.fovDegrees = 90}), 4);
    const auto eye = [&] { return controller.camera().transform.translation; };
    controller.orbit({-0.5, 0});
    CHECK(eye() == Near(glm::dvec3(4, 0, 0)));
    controller.pan({0, 0.25});
    CHECK(controller.target() == Near(glm::dvec3(0, 2, 0)));
    controller.zoom(1);
    CHECK(eye() == Near(glm::dvec3(3.4, 2, 0)));
    controller.look({0.5, 0});
    controller.fly({0, 0, 1});
    CHECK(eye() == Near(glm::dvec3(3.4, 2, -1)));
}

TEST_CASE("A framing camera shows all of any box, and touches its margin") {
    std::mt19937 random(5);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    for (int i = 0; i < 100; ++i) {
        const glm::dvec3 corner(between(-9, 9), between(-9, 9), between(-9, 9));
        const Bounds box{corner, corner + glm::dvec3(between(0.1, 5), between(0.1, 5), between(0.1, 5))};
        const Framing framing{between(0, 360), between(-90, 90), {.fovDegrees = 90}, between(0.5, 2)};
        const Transform toCamera = Camera::framing(box, framing).transform.inverse();
        double extent = 0;
        for (int c = 0; c < 8; ++c) {
            const glm::dvec3 seen = toCamera.apply(box.corner(c));
            extent = std::max({extent, std::abs(seen.x / framing.aspect) / -seen.z, std::abs(seen.y) / -seen.z});
        }
        CHECK(extent == Approx(1 - 2 * framing.margin).margin(1e-4));
    }
}

TEST_CASE("A handle of one scene is an error in any other") {
    std::vector<Scene> scenes(50);
    std::vector<NodeId> nodes;
    for (Scene& scene : scenes) {
        // Each has used its first slot another number of times.
        for (std::size_t i = 0; i < nodes.size() % 3; ++i) scene.remove(scene.add(Light{}));
        nodes.push_back(scene.add(Light{}));
    }
    for (std::size_t i = 0; i < scenes.size(); ++i)
        for (std::size_t j = 0; j < scenes.size(); ++j) CHECK(scenes[i].contains(nodes[j]) == (i == j));

    const ObjectId foreign = scenes[3].objectOf(nodes[3]);
    checkError([&] { scenes[0].setPosition(nodes[3], {1, 2, 3}); }, ErrorCode::StaleHandle, {"another scene"});
    checkError([&] { scenes[0].addEmpty({.parent = nodes[3]}); }, ErrorCode::StaleHandle);
    checkError([&] { scenes[0].setObject(foreign, Light{}); }, ErrorCode::StaleHandle);
    checkError([&] { scenes[0].add(foreign); }, ErrorCode::StaleHandle);
    CHECK(Scene(std::move(scenes[0])).contains(nodes[0]));
}

TEST_CASE("What a scene returns outlasts the nodes that are added later") {
    Scene scene;
    const NodeId lamp = scene.add(Light{.intensity = 7}, {.name = "lamp", .transform = at(1, 2, 3)});
    const std::string_view name = scene.name(lamp);
    const Transform& transform = scene.transform(lamp);
    const NodeFlags& flags = scene.flags(lamp);
    const Light& light = std::get<Light>(scene.object(scene.objectOf(lamp)));
    for (int i = 0; i < 5000; ++i) scene.add(Light{}, {.name = "another", .flags = {.visible = false}});

    CHECK(name.data() == scene.name(lamp).data());
    CHECK(&light == &std::get<Light>(scene.object(scene.objectOf(lamp))));
    CHECK(transform.translation == glm::dvec3(1, 2, 3));
    CHECK(flags.visible);
}

TEST_CASE("A pose that is transposed is no camera") {
    glm::dmat4 pose(1);
    pose[3] = {0, 0, 4, 1};
    checkError([&] { return Camera::fromOpenCv({60, 60, 32, 24, 64, 48}, glm::transpose(pose)); },
               ErrorCode::InvalidArgument, {"transposed"});
}

} // namespace
} // namespace sheaf::test
