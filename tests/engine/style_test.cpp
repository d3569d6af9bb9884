#include "support/stage.hpp"

#include <random>

namespace sheaf::test {
namespace {

TEST_CASE("A style's setters change one field each") {
    Scene scene;
    const NodeId node = scene.addEmpty();
    const auto material = matte();
    scene.setTint(node, {red, 1});
    scene.setMaterial(node, material);
    scene.setVariant(node, "night");
    scene.setParameters(node, glm::vec4(7));
    scene.setLayers(node, 6);
    scene.setOutlined(node, true);
    scene.setLabel(node, 9);
    scene.setLayers(node, std::nullopt);

    const NodeStyle& style = scene.style(node);
    CHECK(style.tint == glm::vec4(red, 1));
    CHECK(style.material == material);
    CHECK(style.variant == "night");
    CHECK(style.parameters == glm::vec4(7));
    CHECK_FALSE(style.layers);
    CHECK(style.outlined);
    CHECK(style.label == 9U);
    scene.remove(node);
    checkError([&] { scene.setLabel(node, 1); }, ErrorCode::StaleHandle);
}

TEST_CASE_METHOD(Studio, "A node keeps its motion when its style or its parent's changes") {
    const NodeId parent = scene.addEmpty();
    const NodeId node = scene.add({square(), unlit({white, 1})}, {.parent = parent});
    const NodeId styled = GENERATE(false, true) ? node : parent;
    settings.outputs = {.labels = true, .motion = true};
    static_cast<void>(engine.capture(scene, camera, settings));

    scene.setPosition(node, {0.125, 0, 0});
    scene.setLabel(styled, 5);
    SECTION("a tint") {
        scene.setTint(styled, {red, 1});
    }
    SECTION("a material") {
        scene.setMaterial(styled, unlit({red, 1}));
    }
    SECTION("the whole style, and a flag") {
        scene.setStyle(styled, {.tint = {red, 1}, .label = 5});
        scene.setFlags(styled, {.castShadow = false});
    }
    const Capture capture = engine.capture(scene, camera, settings);
    CHECK(colorAt(*capture.color) == looks(red));
    CHECK(capture.labels[32 * 64 + 32] == 5);
    CHECK(capture.motion[32 * 64 + 32] == Near(glm::vec2(4, 0), 0.01));
}

TEST_CASE_METHOD(Studio, "After any mix of changes, a scene looks as it does to a new engine") {
    std::mt19937 random(GENERATE(1, 2, 3));
    const auto any = [&] { return std::uniform_real_distribution(0.f, 1.f)(random); };
    const ObjectId pair = scene.addObject(
        {"pair",
         {{.mesh = square(0.3f), .material = unlit({white, 1}), .variants = {{"dim", unlit({white / 4.f, 1})}}},
          {mesh(makePlane({.normal = {0, 0, 1}, .distance = 0.001f, .size = {0.1, 0.5}})), unlit({yellow, 1})}}});
    settings.outputs.labels = true;
    for (int frame = 0; frame < 12; ++frame) {
        for (int change = 0; change < 12; ++change) {
            const std::vector<NodeId> nodes = scene.descendants();
            const NodeId node = nodes.empty() ? NodeId() : nodes[random() % nodes.size()];
            const glm::dvec3 place(any() - 0.5f, any() - 0.5f, any());
            switch (node ? random() % 12 : 0) {
            case 3: scene.setPosition(node, place); break;
            case 4: scene.setTint(node, {any(), any(), any(), 1}); break;
            case 5: scene.setVariant(node, any() < 0.5f ? "dim" : ""); break;
            case 6: scene.setMaterial(node, any() < 0.3f ? unlit({green, 1}) : nullptr); break;
            case 7: scene.setLabel(node, static_cast<std::uint32_t>(random())); break;
            case 8: scene.setVisible(node, any() < 0.8f); break;
            case 9: scene.setParent(node, {}); break;
            case 10: scene.remove(node); break;
            default: scene.add(pair, {.parent = any() < 0.7f ? node : NodeId(), .transform = Transform::at(place)});
            }
        }
        const Capture followed = engine.capture(scene, camera, settings),
                      fresh = makeEngine().capture(scene, camera, settings);
        CAPTURE(frame);
        REQUIRE(countDifferent(*followed.color, *fresh.color) == 0);
        REQUIRE(followed.labels == fresh.labels);
    }
}

} // namespace
} // namespace sheaf::test
