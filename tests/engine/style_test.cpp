#include "frame/reference_scenes.hpp"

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
    scene.setOutlineColor(node, green);
    scene.setEdges(node, false);
    scene.setXray(node, true);
    scene.setLabel(node, 9);
    scene.setLayers(node, std::nullopt);

    const NodeStyle& style = scene.style(node);
    CHECK(style.tint == glm::vec4(red, 1));
    CHECK(style.material == material);
    CHECK(style.variant == "night");
    CHECK(style.parameters == glm::vec4(7));
    CHECK_FALSE(style.layers);
    CHECK(style.outlined);
    CHECK(style.outlineColor == green);
    CHECK(style.edges == false);
    CHECK(style.xray == true);
    CHECK(style.label == 9U);
    checkError([&] { scene.setOutlineColor(node, glm::vec3(NAN)); }, ErrorCode::InvalidArgument, {"outline"});
    checkError([&] { scene.setStyle(node, {.outlineColor = -red}); }, ErrorCode::InvalidArgument, {"outline"});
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

TEST_CASE_METHOD(Studio, "Touching selections are kept apart, and the parts of one share an outline") {
    settings.outline = {green, 4};
    const NodeId parent = scene.addEmpty();
    const NodeId left = scene.add({square(0.5f), unlit({blue, 1})}, {.parent = parent, .transform = at(-0.25, 0)});
    const NodeId right = scene.add({square(0.5f), unlit({blue, 1})}, {.parent = parent, .transform = at(0.25, 0)});
    scene.setOutlined(left, true);
    scene.setOutlined(right, true);
    // What the pixels show just left and just right of where the two touch, and beyond the right one.
    const auto checkColors = [&](const glm::vec3& leftOfSeam, const glm::vec3& rightOfSeam, const glm::vec3& beyond) {
        const Image picture = draw();
        CHECK(colorAt(picture, -0.55) == green);
        CHECK(colorAt(picture, -0.08) == blue);
        CHECK(colorAt(picture, -0.02) == leftOfSeam);
        CHECK(colorAt(picture, 0.02) == rightOfSeam);
        CHECK(colorAt(picture, 0.55) == beyond);
    };
    checkColors(green, green, green);
    scene.setOutlined(parent, true);
    checkColors(blue, blue, green);
    scene.setOutlineColor(right, red);
    checkColors(green, red, red);
}

TEST_CASE_METHOD(Stage, "An outline has its width wherever it lies between pixels, also in a dense picture") {
    const InstanceId instance = add({square(), unlit({black, 1})}, {}, {.outlined = true, .outlineColor = white});
    settings.outline.width = 1.25f;
    settings.pixelRatio = 2;
    for (const double shift : {0.0, 0.25, 0.5, 0.75}) {
        manager.setTransform(instance, at(shift / 32, 0));
        const Image picture = draw();
        double sum = 0, moment = 0;
        for (int x = 32; x < 64; ++x) {
            const double light = colorAt(picture, (x + 0.5) / 32 - 1).r;
            sum += light;
            moment += light * (x + 0.5);
        }
        CHECK(sum == Approx(2.5).margin(0.03));
        CHECK(moment / sum == Approx(48 + shift + 1.25).margin(0.1));
    }
}

TEST_CASE_METHOD(Stage, "The nearer of two overlapping selections keeps its shape, and a hidden one still shows") {
    add({square(), unlit({blue, 1})}, at(0, 0, 1), {.outlined = true, .outlineColor = red});
    const InstanceId behind = add({square(), unlit({blue, 1})}, at(0.25, 0), {.outlined = true, .outlineColor = green});
    const Image picture = draw();
    CHECK(colorAt(picture, -0.25) == blue);
    CHECK(colorAt(picture, 0.49) == red);
    CHECK(colorAt(picture, 0.51) == green);

    add({square(4), unlit({white, 1})}, at(0, 0, 5));
    const PartId ball = manager.addPart({mesh(makeSphere(0.1f))});
    // So many triangles that hidden instances are culled.
    for (int i = 0; i < 20; ++i) manager.addInstance(ball, {});
    CHECK(colorAt(draw(), 0.78) == green);
    checkError([&] { manager.setOptions(behind, {.outlineColor = -red}); }, ErrorCode::InvalidArgument);
}

TEST_CASE_METHOD(Studio, "An x-rayed part is faint, denser at its rim, and follows its material") {
    const auto paint = unlit({red, 1});
    const NodeId parent = scene.addEmpty();
    scene.add({mesh(makeSphere(0.8f)), paint}, {.parent = parent});
    const NodeId inside = scene.add({square(0.3f), unlit({green, 1})}, {.parent = parent});
    scene.setXray(parent, true);
    scene.setXray(inside, false);
    const Image picture = draw();
    CHECK(colorAt(picture) == looks({0.18, 0.82, 0}));
    // At 0.734 of 0.8 from the centre, the cosine towards the eye is 0.4.
    CHECK(colorAt(picture, 0.734) == looks(red * 0.18f * (1 + 3 * 0.6f * 0.6f), 0.02));
    CHECK(engine.pick(scene, camera, {32, 32}, settings).value().node == inside);

    paint->set("baseColor", glm::vec4(blue, 1));
    CHECK(colorAt(draw()) == looks({0, 0.82, 0.18}));
    CHECK(paint->alphaMode() == AlphaMode::Opaque);
    scene.setXray(parent, std::nullopt);
    CHECK(colorAt(draw()) == blue);
}

TEST_CASE_METHOD(Stage, "X-rayed instances cast no shadow, and batch whatever their materials") {
    lights = {whiteSun({1, 0, -1})};
    add({square(2), matte()});
    const InstanceId roof = add({square(0.5f), matte()}, at(-0.5, 0, 1));
    CHECK(colorAt(draw(), 0.5) == looks(black));
    manager.setOptions(roof, {.xray = true});
    CHECK(colorAt(draw(), 0.5) == looks(white * std::sqrt(0.5f), 0.03));

    const auto shape = square(0.1f);
    const auto drawsWith = [&](int more) {
        for (int i = 0; i < more; ++i)
            add({shape, matte(red / static_cast<float>(i + 1))}, at(0, 0, 2 + i / 100.0), {.xray = true});
        static_cast<void>(draw());
        return device->statistics().drawCalls;
    };
    const std::uint64_t withFew = drawsWith(2);
    CHECK(drawsWith(50) <= withFew);
}

TEST_CASE("Outlines in their own colours, and an x-ray, look as their reference pictures do", "[pictures]") {
    checkReferencePicture({"outline_colors", [](StillLife& life) {
                               life.scene.setStyle(life.box, {.outlined = true});
                               life.scene.setStyle(life.ball, {.outlined = true, .outlineColor = green});
                           }});
    checkReferencePicture({"xray", [](StillLife& life) { life.scene.setXray(life.ball, true); }});
}

} // namespace
} // namespace sheaf::test
