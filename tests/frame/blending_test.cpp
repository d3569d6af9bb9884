#include "frame/reference_scenes.hpp"

#include <glm/gtc/quaternion.hpp>

#include <random>

namespace sheaf::test {
namespace {

Transform turnedAboutY(float angle, const glm::dvec3& position = {}) {
    return Pose{position, glm::angleAxis(angle, glm::vec3(0, 1, 0))};
}

/// One mesh of squares that fill the picture, each with its colour at its Z.
MeshPart stackOf(std::span<const std::pair<float, glm::vec4>> layers) {
    MeshData stack;
    for (const auto& [z, color] : layers) {
        const auto first = static_cast<std::uint32_t>(stack.positions.size());
        stack.positions.insert(stack.positions.end(), {{-1, -1, z}, {1, -1, z}, {1, 1, z}, {-1, 1, z}});
        stack.colors.insert(stack.colors.end(), 4, color);
        stack.indices.insert(stack.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    const auto material = unlit(glm::vec4(1));
    material->setAlphaMode(AlphaMode::Blend);
    return {mesh(std::move(stack)), material};
}

/// What such a stack looks like over black.
glm::vec3 blendedInOrder(std::vector<std::pair<float, glm::vec4>> layers) {
    std::ranges::sort(layers, {}, [](const auto& layer) { return layer.first; });
    glm::vec3 color(0);
    for (const auto& [z, layer] : layers) color = glm::mix(color, glm::vec3(layer), layer.a);
    return color;
}

glm::vec3 colorOfStack(Stage& stage, std::span<const std::pair<float, glm::vec4>> layers) {
    const PartId part = stage.manager.addPart(stackOf(layers));
    stage.manager.submit(part, {});
    const glm::vec3 color = colorAt(stage.draw(), 0.3, 0.1);
    stage.manager.removePart(part);
    return color;
}

TEST_CASE("Of two panes that cross, each is in front on its own side") {
    Stage stage;
    stage.settings.antiAliasing = GENERATE(AntiAliasing::None, AntiAliasing::Msaa);
    stage.camera = GENERATE(flatCamera(), Camera::lookingAt({0, 0, 3}, {0, 0, 0}));
    stage.add({square(2), unlit({1, 0, 0, 0.5})}, turnedAboutY(0.5f));
    stage.add({square(2), unlit({0, 0, 1, 0.5})}, turnedAboutY(-0.5f));
    const Image picture = stage.draw();
    CHECK(colorAt(picture, -0.3) == looks({0.5, 0, 0.25}));
    CHECK(colorAt(picture, 0.3) == looks({0.25, 0, 0.5}));
}

TEST_CASE("Four blended layers of one mesh are exact, and any number do not depend on their order") {
    Stage stage;
    stage.settings = plainSettings(8);
    std::mt19937 random(15);
    const auto any = [&] { return std::uniform_real_distribution(0.f, 1.f)(random); };
    for (const int count : {1, 2, 3, 4, 4, 4, 9, 24}) {
        std::vector<std::pair<float, glm::vec4>> layers(count);
        for (auto& [z, color] : layers) std::tie(z, color) = std::pair(any(), glm::vec4{any(), any(), any(), any()});
        CAPTURE(count);
        const glm::vec3 color = colorOfStack(stage, layers);
        CHECK(color == looks(blendedInOrder(layers), count <= 4 ? 0.012 : 0.1));
        std::ranges::shuffle(layers, random);
        CHECK(colorOfStack(stage, layers) == looks(color));
    }
}

TEST_CASE("A solid texel of a blended part hides all that is behind it, however deep it lies") {
    Stage stage;
    std::vector<std::pair<float, glm::vec4>> layers{{0, {0, 1, 0, 1}}};
    for (const float z : {1.f, 2.f, 3.f, 4.f, 5.f}) {
        layers.emplace_back(z, glm::vec4(0, 1, 0, 0.1));
        layers.emplace_back(-z, glm::vec4(1, 0, 0, 0.9));
    }
    CHECK(colorOfStack(stage, layers) == looks(green));
}

TEST_CASE("Blended layers behind a solid part do not weaken those in front of it") {
    Stage stage;
    stage.add({square(2), unlit({0, 0, 0, 1})});
    std::vector<std::pair<float, glm::vec4>> layers{
        {1, {0, 1, 0, 0.8}}, {2, {1, 0, 0, 0.1}}, {3, {1, 0, 0, 0.1}}, {4, {0, 0, 1, 0.1}}};
    const glm::vec3 expected = blendedInOrder(layers);
    for (const float z : {-1.f, -2.f, -3.f, -4.f}) layers.emplace_back(z, glm::vec4(1, 1, 1, 0.9));
    CHECK(colorOfStack(stage, layers) == looks(expected));
}

TEST_CASE("A blended ball over a pane shows none of its triangles' edges") {
    Stage stage;
    stage.settings.antiAliasing = AntiAliasing::Msaa;
    stage.add({square(2), unlit({0, 0, 1, 0.8})}, at(0, 0, -2));
    stage.add({mesh(makeSphere(0.95f)), unlit({1, 0, 0, 0.5})});
    const Image picture = stage.draw();
    for (int step = -20; step <= 20; ++step) CHECK(colorAt(picture, step / 32.0, step / 40.0) == looks({0.5, 0, 0.4}));
}

TEST_CASE("Additive and premultiplied parts add light, and what is in front of them dims it") {
    Stage stage;
    stage.settings.blendsByPixel = GENERATE(true, false);
    stage.add({square(2), unlit({0, 0, 0.4, 1})}, at(0, 0, -2));
    const auto glow = unlit({0.6, 0, 0.2, 0.5});
    glow->setAlphaMode(AlphaMode::Add);
    CHECK(stage.colorOf(glow) == looks({0.3, 0, 0.5}));
    glow->setAlphaMode(AlphaMode::Premultiplied);
    CHECK(stage.colorOf(glow) == looks({0.6, 0, 0.4}));
    glow->set("baseColor", glm::vec4(0.6, 0, 0.2, 0));
    CHECK(stage.colorOf(glow) == looks({0.6, 0, 0.6}));

    stage.add({square(2), unlit({0, 1, 0, 0.5})}, at(0, 0, 1));
    CHECK(stage.colorOf(glow) == looks({0.3, 0.5, 0.3}));
    glow->set("baseColor", glm::vec4(0.6, 0, 0.2, 0.5)).setAlphaMode(AlphaMode::Add);
    CHECK(stage.colorOf(glow) == looks({0.15, 0.5, 0.25}));
}

TEST_CASE("An additive part shows over a plain background, and counts for no data") {
    Studio studio;
    studio.settings.toneMapping = ToneMapping::Neutral;
    studio.settings.outputs.ids = true;
    const auto glow = unlit({0.5, 0, 0, 1});
    glow->setAlphaMode(AlphaMode::Add);
    studio.scene.add({square(2), glow});
    const Capture capture = studio.engine.capture(studio.scene, studio.camera, studio.settings);
    CHECK(colorAt(*capture.color) == looks({0.5, 0, 0}, 0.08));
    CHECK(std::ranges::count(capture.ids, 0U) == std::ssize(capture.ids));
}

TEST_CASE("Blended parts take the same few draws whatever their depths, and a scene without any takes none") {
    Stage stage;
    stage.add({square(), matte()});
    stage.draw();
    CHECK(stage.device->statistics().drawCalls == 1);

    const auto lit = matte();
    lit->set("baseColor", glm::vec4(0.5)).setAlphaMode(AlphaMode::Blend);
    const std::array parts{stage.manager.addPart({square(0.1f), lit}),
                           stage.manager.addPart({square(0.1f), unlit(glm::vec4(0.5))})};
    for (int i = 0; i < 200; ++i) stage.manager.addInstance(parts[i % 2], at(0, 0, 1 + i / 100.0));
    stage.draw();
    // A software driver gets a large draw in slices.
    CHECK(stage.device->statistics().drawCalls <= 50);
}

TEST_CASE("Crossing and glowing panes look as their reference pictures do", "[pictures]") {
    const auto addPanes = [](StillLife& life, AlphaMode mode) {
        for (int i = 0; i < 3; ++i) {
            glm::vec4 color(0.05, 0.05, 0.05, 0.55);
            color[i] = 0.9f;
            const auto material = unlit(color);
            material->setAlphaMode(mode).setDoubleSided(true);
            life.scene.add({square(1.3f), material},
                           {.transform = turnedAboutY(static_cast<float>(i) * 1.05f, {0.3, 0.7, 0.5})});
        }
    };
    checkReferencePicture({"crossing_panes", [&](StillLife& life) { addPanes(life, AlphaMode::Blend); }});
    checkReferencePicture({"additive", [&](StillLife& life) { addPanes(life, AlphaMode::Add); }});
}

} // namespace
} // namespace sheaf::test
