#include "support/allocations.hpp"
#include "support/recording_renderer.hpp"
#include "support/stage.hpp"

namespace sheaf::test {
namespace {

/// An engine on a back end from outside the library.
struct Recorded {
    Statistics draw() {
        device.resetStatistics();
        engine.render(scene, camera, settings);
        return device.statistics();
    }

    Engine engine{std::make_unique<RecordingRenderer>()};
    RecordingRenderer& device = dynamic_cast<RecordingRenderer&>(engine.renderer());
    Scene scene;
    Camera camera = flatCamera();
    RenderSettings settings = plainSettings();
};

TEST_CASE_METHOD(Recorded, "Another back end gets one call for parts that differ only in mesh and parameters") {
    for (int i = 0; i < 30; ++i) scene.add({mesh(makeBox()), matte(glm::vec3(static_cast<float>(i) / 30))});
    scene.add({square(), unlit({1, 0, 0, 0.5})});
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
    CHECK(draw().instances == 1);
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
    settings = {.ambientOcclusion = {1}, .bloom = 0.1f};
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
