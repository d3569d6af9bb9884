#include "support/allocations.hpp"
#include "support/clouds.hpp"
#include "support/recorded.hpp"

namespace sheaf::test {
namespace {

TEST_CASE_METHOD(Recorded, "Another back end gets one call for parts that differ only in mesh and parameters") {
    for (int i = 0; i < 30; ++i) scene.add({mesh(makeBox()), matte(glm::vec3(static_cast<float>(i) / 30))});
    scene.add({square(), unlit({1, 0, 0, 0.5})});
    settings.blendsByPixel = false;
    const Statistics drawn = draw();

    CHECK(drawn.instances == 31);
    CHECK(drawn.triangles == 30 * 12 + 2);
    REQUIRE(device.draws.size() == 2);
    CHECK(device.draws[0].ranges.size() == 30);
    CHECK(device.draws[0].state.blend == BlendMode::Replace);
    CHECK(device.draws[1].state.blend == BlendMode::PremultipliedAlpha);
    CHECK_FALSE(device.draws[1].state.writeDepth);
}

TEST_CASE_METHOD(Recorded, "Equal parts are instances of one range") {
    const ObjectId box = scene.addObject({"box", {{mesh(makeBox()), matte()}}});
    for (int i = 0; i < 100; ++i) scene.add(box);
    draw();
    REQUIRE(device.draws.size() == 1);
    REQUIRE(device.draws[0].ranges.size() == 1);
    CHECK(device.draws[0].ranges[0].instanceCount == 100);
}

TEST_CASE_METHOD(Recorded, "Of a large mesh, only the clusters that may show are drawn") {
    const auto ball = mesh(makeSphere(1, 400));
    const auto share = [&] {
        return static_cast<double>(draw().triangles) * 3 / static_cast<double>(ball->data().indices.size());
    };
    // With a level of its own, so that none are made.
    scene.add({.mesh = ball, .material = matte(), .levels = {{mesh(makeBox()), 1}}});
    CHECK(share() == 1);
    engine.settle(scene);
    const double front = share();
    CHECK(front > 0.5);
    CHECK(front < 0.62);
    CHECK(device.draws.size() == 1);

    SECTION("in view") {
        camera.lens.height = 0.5;
        CHECK(share() < 0.04);
    }
    SECTION("in front of a wall") {
        scene.add({square(4), matte()}, {.transform = at(2, 0, 2)});
        for (int i = 0; i < 16; ++i) scene.add({square(0.01f), matte()});
        CHECK(share() < front * 0.65);
    }
    SECTION("until it changes") {
        ball->setData(makeSphere(1, 300));
        CHECK(share() == 1);
    }
}

TEST_CASE_METHOD(Recorded, "Triangles in a poor order are put in one that shares more vertices") {
    MeshData ball = makeSphere(1, GENERATE(40, 200));
    const std::vector<std::uint32_t> rows = ball.indices;
    const std::size_t triangles = rows.size() / 3;
    for (std::size_t i = 0; i < rows.size(); ++i) ball.indices[i] = rows[i / 3 * 7919 % triangles * 3 + i % 3];
    camera.lens.height = 100;
    scene.add({mesh(ball), matte()});

    // By a GPU that remembers the last 16.
    const auto shadedPerTriangle = [&] {
        REQUIRE(draw().triangles == triangles);
        std::vector<std::uint32_t> shaded;
        for (const std::uint32_t index : device.indicesOf(device.draws[0]))
            if (std::ranges::count(std::span(shaded).last(std::min<std::size_t>(16, shaded.size())), index) == 0)
                shaded.push_back(index);
        return static_cast<double>(shaded.size()) / static_cast<double>(triangles);
    };
    CHECK(shadedPerTriangle() > 2.5);
    engine.settle(scene);
    CHECK(shadedPerTriangle() < 0.9);
}

TEST_CASE_METHOD(Recorded, "A vertex with a normal, a tangent and UVs takes 36 bytes") {
    MeshData ball = makeSphere(1, 300);
    ball.tangents.assign(ball.positions.size(), {1, 0, 0, 1});
    draw();
    scene.add({mesh(ball), matte()});
    const std::size_t forIndices = 4 * ball.indices.size();
    CHECK((draw().uploadedBytes - forIndices) / ball.positions.size() == 36);
}

TEST_CASE_METHOD(Recorded, "Changing a parameter compiles nothing and keeps the batch") {
    const auto material = matte();
    scene.add({square(), material});
    scene.add({square(), matte(red)});
    draw();
    const int compiled = device.programsCompiled;
    material->set("roughness", 0.1).set("baseColor", glm::vec4(green, 1));
    CHECK(draw().drawCalls == 1);
    CHECK(device.programsCompiled == compiled);
}

TEST_CASE_METHOD(Recorded, "After a warm-up nothing compiles, wherever the camera turns") {
    const auto masked = matte();
    masked->setAlphaMode(AlphaMode::Mask);
    scene.add({.mesh = square(), .material = masked, .drawDistance = 20}, {.transform = at(500, 0)});
    scene.add({square(), unlit({1, 1, 1, 0.5})});
    scene.add(Light{});
    engine.warmUp(scene, settings);
    const int compiled = device.programsCompiled;
    // Blending by pixel draws the square seven times, and the screen once.
    CHECK(draw().instances == 8);
    camera.transform.translation.x = 500;
    CHECK(draw().instances == 2);
    CHECK(device.programsCompiled == compiled);
}

TEST_CASE_METHOD(Recorded, "A plain picture has one pass") {
    scene.add({square(), matte()});
    scene.add(Light{.castShadow = false});
    settings.environment.intensity = 1;
    settings.toneMapping = ToneMapping::Neutral;
    CHECK(draw().drawCalls == 1);
    CHECK(device.programsCompiled == 1);
}

TEST_CASE_METHOD(Recorded, "Shadow maps are drawn again only when something in them changes") {
    const NodeId caster = scene.add({mesh(makeBox()), matte()});
    const NodeId ghost = scene.add({mesh(makeBox()), matte()}, {.flags = {.castShadow = false}});
    scene.add(Light{}, {.transform = Transform::lookingAt({1, 2, 3}, {0, 0, 0})});
    scene.add(Light{.type = LightType::Spot}, {.transform = at(0, 0, 3)});
    CHECK(draw().drawCalls == 3);
    CHECK(draw().drawCalls == 1);
    scene.setPosition(ghost, {0.01, 0, 0});
    CHECK(draw().drawCalls == 1);
    scene.setPosition(caster, {0.01, 0, 0});
    CHECK(draw().drawCalls == 3);
}

TEST_CASE_METHOD(Recorded, "A frame uploads 80 bytes for each instance in view, and nothing for the others") {
    const ObjectId box = scene.addObject({"box", {{mesh(makeBox()), matte()}}});
    for (int i = 0; i < 1000; ++i) scene.add(box, {.transform = at(i < 10 ? 0 : i, 0)});
    draw();
    CHECK(draw().uploadedBytes == 10 * 80);
}

TEST_CASE_METHOD(Recorded, "A warm frame allocates nothing") {
    std::vector<NodeId> nodes(500);
    for (int i = 0; i < 500; ++i) nodes[i] = scene.add({mesh(makeBox()), i % 5 == 0 ? unlit({1, 1, 1, 0.5}) : matte()});
    scene.add(Light{});
    scene.add(Light{.type = LightType::Point}, {.transform = at(0, 0, 3)});
    scene.add({mesh(scatteredPoints(20'000, glm::vec3(1)))});
    settings = {
        .ambientOcclusion = {1}, .bloom = 0.1f, .grid = {true}, .motionBlur = 0.5f, .pointClouds = {.eyeDome = 1}};
    settings.edges.enabled = true;
    device.keepsDraws = false;

    std::size_t allocations = 0;
    for (int frame = 0; frame < 6; ++frame) {
        const std::size_t before = allocationCount();
        for (const NodeId node : nodes) scene.setPosition(node, {0.001 * frame, 0, 0});
        draw();
        if (frame == 0) CHECK(allocationCount() > before);
        if (frame >= 3) allocations += allocationCount() - before;
    }
    CHECK(allocations == 0);
}

TEST_CASE_METHOD(Recorded, "GPU copies go with their last user") {
    const auto addAndRemove = [&] {
        const auto material = matte();
        material->setTexture("baseColorMap", {image(1, {{1, 2, 3, 255}})});
        const NodeId node = scene.add({mesh(makeSphere(1, 64)), material});
        const Statistics with = draw();
        scene.remove(node);
        const Statistics without = draw();
        CHECK(without.liveObjects < with.liveObjects);
        CHECK(without.liveBytes < with.liveBytes / 10);
        return without.liveObjects;
    };
    const std::uint64_t first = addAndRemove();
    CHECK(addAndRemove() == first);
}

} // namespace
} // namespace sheaf::test
