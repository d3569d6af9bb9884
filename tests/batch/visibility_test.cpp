#include "support/stage.hpp"

#include <glm/gtc/quaternion.hpp>

#include <random>

namespace sheaf::test {
namespace {

/// With no seam or poles in its UVs, which levels of detail would have to keep.
MeshData plainSphere(float radius, int segments) {
    const MeshData mapped = makeSphere(radius, segments);
    return {.positions = mapped.positions, .normals = mapped.normals, .indices = mapped.indices};
}

TEST_CASE_METHOD(Stage, "Occlusion culling never changes a picture, however the camera and the occluders jump") {
    std::mt19937 random(GENERATE(1, 2, 3, 4));
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    const auto anyPlace = [&](float reach) {
        return glm::dvec3(between(-reach, reach), between(-3, 3), between(-reach, reach));
    };
    const auto anyPose = [&] {
        return Pose{anyPlace(15),
                    glm::quat(glm::vec3(between(-0.4f, 0.4f), between(0, 6), 0)),
                    {between(3, 12) * (random() % 3 == 0 ? -1.f : 1.f), between(4, 12), between(1, 6)}};
    };
    const auto sheet = unlit({blue, 1}), cutOut = unlit({0.5, 0.5, 0.5, 0.2});
    sheet->setDoubleSided(true);
    cutOut->setAlphaMode(AlphaMode::Mask);
    // A frame with a narrow slot, through which little things show.
    MeshData slotted = makeBox({0.49f, 1, 0.1f});
    for (const std::uint32_t index : std::vector(slotted.indices)) slotted.indices.push_back(index + 24);
    for (int i = 0; i < 24; ++i) slotted.positions.push_back(slotted.positions[i] + glm::vec3(0.5, 0, 0));
    const std::array<MeshPart, 7> kinds{{{mesh(makeBox())},
                                         {mesh({.positions = slotted.positions, .indices = slotted.indices})},
                                         {mesh(makeCone(0.5f, 1, 7))},
                                         {square()},
                                         {square(), sheet},
                                         {mesh(makeBox()), cutOut},
                                         {mesh(makeBox()), unlit({1, 0, 0, 0.3})}}};
    std::vector<InstanceId> walls(14);
    for (int i = 0; i < 14; ++i) walls[i] = add(kinds[i % kinds.size()], anyPose());
    const PartId ball = manager.addPart({mesh(makeSphere(0.25f, 12)), unlit({green, 1})});
    for (int i = 0; i < 1500; ++i) manager.addInstance(ball, Transform::at(anyPlace(30)));

    settings = plainSettings(200);
    settings.shading = Shading::Unlit;
    std::uint64_t with = 0, without = 0;
    for (int frame = 0; frame < 25; ++frame) {
        manager.setTransform(walls[random() % walls.size()], anyPose());
        if (frame == 10) manager.settle();
        camera = Camera::lookingAt(anyPlace(18), anyPlace(5),
                                   {frame % 5 == 4 ? Projection::Orthographic : Projection::Perspective,
                                    between(20, 110), 20, frame % 3 == 0 ? between(0.1f, 4) : 0});
        settings.occlusionCulling = true;
        const Image culled = draw();
        with += device->statistics().instances;
        settings.occlusionCulling = false;
        CAPTURE(frame);
        REQUIRE(countDifferent(culled, draw()) == 0);
        without += device->statistics().instances;
    }
    CHECK(with < without * 3 / 4);
}

TEST_CASE_METHOD(Stage, "Shadows stay as they are when a wall hides the distance") {
    add({mesh(makeBox({40, 0.1f, 12})), matte()}, at(0, -1, -4));
    add({mesh(makeBox()), matte()}, at(0, 0, -4));
    add({mesh(makeBox({60, 60, 1})), matte()}, at(0, 0, -10), {.castShadow = false});
    const PartId ball = manager.addPart({mesh(makeSphere(1, 12)), matte()});
    for (int i = 0; i < 1000; ++i) manager.addInstance(ball, at(i % 40 - 20, 0, -100 - i));
    if (GENERATE(false, true)) manager.settle();
    lights = {whiteSun({-0.6f, -0.8f, 0})};
    settings.shadows = {.resolution = 256};
    camera = Camera::lookingAt({0, 0, 0}, {0, -1, -4});

    const Image culled = draw();
    CHECK(device->statistics().instances < 1000);
    settings.occlusionCulling = false;
    CHECK(countDifferent(culled, draw()) == 0);
    CHECK(device->statistics().instances > 1000);
    settings.shadows.enabled = false;
    CHECK(countDifferent(culled, draw()) > 20);
}

TEST_CASE_METHOD(Stage, "A cull finds just the spheres that reach into a box, however they come, move and go") {
    std::mt19937 random(GENERATE(1, 2));
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    const PartId ball = manager.addPart({mesh(makeSphere(1, 8))});
    struct Placed {
        InstanceId id;
        Pose pose;
    };
    std::vector<Placed> placed;
    const auto anyPose = [&] {
        // Many share one place.
        if (random() % 8 == 0) return Pose{};
        return Pose{.position = {between(-99, 99), between(-9, 9), between(-99, 99)},
                    .scale = glm::vec3(random() % 50 == 0 ? 20.f : 0.5f)};
    };
    DrawList list;
    for (int frame = 0; frame < 60; ++frame) {
        // It grows, shrinks to nothing, and grows again.
        const bool grows = frame < 20 || frame >= 40;
        for (int i = 0; i < 150 && grows; ++i) {
            const Pose pose = anyPose();
            placed.push_back({manager.addInstance(ball, pose), pose});
        }
        for (int i = 0; i < 250 && !placed.empty(); ++i) {
            Placed& one = placed[random() % placed.size()];
            one.pose.position.x += between(-1, 1);
            if (i % 4 == 0) one.pose = anyPose();
            manager.setTransform(one.id, one.pose);
            if (grows && i % 10 != 0) continue;
            manager.removeInstance(one.id);
            one = placed.back();
            placed.pop_back();
        }

        const Viewpoint box{.origin = anyPose().position,
                            .planes = {{{1, 0, 0, 30}, {-1, 0, 0, 30}, {0, 0, 1, 30}, {0, 0, -1, 30}}}};
        const auto countWithin = [&](double reach) {
            return static_cast<std::size_t>(std::ranges::count_if(placed, [&](const Placed& one) {
                const glm::dvec3 offset = glm::abs(one.pose.position - box.origin);
                return std::max(offset.x, offset.z) - one.pose.scale.x < reach;
            }));
        };
        manager.cull(box, list);
        CAPTURE(frame);
        REQUIRE(list.summary().count >= countWithin(29.999));
        REQUIRE(list.summary().count <= countWithin(30.001));
        manager.endFrame();
    }
    CHECK(placed.size() > 2000);
}

TEST_CASE_METHOD(Studio, "Far things get fewer triangles and look the same, but never in a still picture or in data") {
    const auto ball = mesh(plainSphere(0.5f, 96));
    const std::uint64_t full = ball->data().indices.size() / 3;
    scene.add({ball, matte()});
    scene.add(whiteSun().light, {.transform = Transform::lookingAt({1, 1, 1}, {0, 0, 0})});
    settings.shadows.enabled = false;
    settings.detailError = RenderSettings().detailError;
    settings.occlusionCulling = false;
    const auto trianglesOfAFrame = [&] {
        engine.renderer().resetStatistics();
        engine.render(scene, camera, settings);
        return engine.renderer().statistics().triangles;
    };
    CHECK(trianglesOfAFrame() == full);
    const Image still = engine.readImage();

    engine.settle(scene);
    const std::uint64_t fewer = trianglesOfAFrame();
    CHECK(fewer < full / 10);
    CHECK(countDifferent(still, engine.readImage(), 24) < 40);
    camera.lens.height = 20;
    CHECK(trianglesOfAFrame() < fewer / 4);

    draw();
    CHECK(engine.renderer().statistics().triangles == full);
    settings.detailError = 0;
    CHECK(trianglesOfAFrame() == full);
    settings.detailError = 1;
    settings.outputs = {.color = ColorOutput::None, .depth = true};
    CHECK(trianglesOfAFrame() == full);

    settings.outputs = {};
    ball->setData(makeBox());
    CHECK(trianglesOfAFrame() == 12);
}

TEST_CASE_METHOD(Stage, "Levels of detail arrive by themselves, and a part may bring its own") {
    settings.detailError = 1;
    const auto coarse = square();
    const InstanceId own = add({.mesh = mesh(makeBox()), .levels = {{coarse, 0.1f}}});
    draw();
    CHECK(device->statistics().triangles == 12);
    // A pixel is 1/32 m.
    manager.setTransform(own, Pose{.scale = glm::vec3(0.3f)});
    draw();
    CHECK(device->statistics().triangles == 2);
    coarse->setData(makeCone(0.5f, 1, 3));
    draw();
    CHECK(device->statistics().triangles == coarse->data().indices.size() / 3);

    manager.removeInstance(own);
    add({mesh(plainSphere(0.1f, 32))});
    draw();
    const std::uint64_t full = device->statistics().triangles;
    while (!manager.isSettled()) draw();
    CHECK(device->statistics().triangles < full / 10);
}

TEST_CASE_METHOD(Stage, "1,000 materials with their own textures take at most 16 draw calls") {
    const auto tile = square(1.f / 16);
    const bool addsOneByOne = GENERATE(false, true);
    DrawList unused;
    for (int i = 0; i < 1000; ++i) {
        const glm::u8vec4 color(i % 256, i / 256 * 80, 7, 255);
        const auto material = unlit({white, 1});
        material->setTexture("baseColorMap", {image(2, {color, color, color, color})});
        const int row = i / 32;
        add({tile, material}, at((i % 32 - 15.5) / 16, (15.5 - row) / 16));
        if (addsOneByOne) manager.cull({}, unused);
    }
    const Image picture = draw();
    CHECK(device->statistics().drawCalls <= 16);
    int wrong = 0;
    for (int i = 0; i < 1000; ++i)
        wrong += glm::ivec4(picture.pixel(i % 32 * 2, i / 32 * 2) * 255.f + 0.5f) !=
                 glm::ivec4(i % 256, i / 256 * 80, 7, 255);
    CHECK(wrong == 0);
}

} // namespace
} // namespace sheaf::test
