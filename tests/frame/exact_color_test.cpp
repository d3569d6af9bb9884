#include "frame/reference_scenes.hpp"

namespace sheaf::test {
namespace {

std::shared_ptr<Material> exactly(const glm::vec4& color) {
    const auto material = unlit(color);
    material->setToneMapped(false);
    return material;
}

glm::ivec3 bytesAt(const Image& picture, int x, int y) {
    return glm::round(glm::vec3(picture.pixel(x, y)) * 255.f);
}

TEST_CASE("A material that skips tone mapping shows its own colour, whatever the settings") {
    using Change = void (*)(RenderSettings&);
    const std::vector<Change> changes{
        [](RenderSettings& settings) { settings.toneMapping = ToneMapping::Aces; },
        [](RenderSettings& settings) { settings.autoExposure.enabled = true; },
        [](RenderSettings& settings) { settings.bloom = 1e-5f; },
        [](RenderSettings& settings) { settings.antiAliasing = AntiAliasing::Temporal; },
        [](RenderSettings& settings) { settings.antiAliasing = AntiAliasing::Accumulated; },
        [](RenderSettings& settings) { std::tie(settings.motionBlur, settings.bloom) = std::pair(0.5f, 1e-5f); },
        [](RenderSettings& settings) {
            settings.antiAliasing = AntiAliasing::Accumulated;
            settings.depthOfField = {.aperture = 0.01f, .focusDistance = 3};
        }};
    Studio studio;
    studio.camera = Camera::lookingAt({0, 0, 3}, {0, 0, 0});
    studio.scene.add({square(), exactly({1, 0, 0, 1})}, {.transform = at(-0.5, 0)});
    studio.scene.add({square(), exactly({srgbToLinear(glm::vec3(10, 128, 250) / 255.f), 1})},
                     {.transform = at(0.5, 0)});
    studio.scene.add({square(0.3f), unlit({0, 0, 0, 1})}, {.transform = at(-0.5, 0.3, 0.1)});
    studio.scene.add({square(4), unlit({0.5, 0.5, 0.5, 1})}, {.transform = at(0, 0, -1)});
    for (std::size_t i = 0; i < changes.size(); ++i) {
        CAPTURE(i);
        studio.settings = {.width = 32, .height = 32, .environment = {.intensity = 0}, .exposure = 3};
        changes[i](studio.settings);
        const Image picture = studio.draw();
        CHECK(bytesAt(picture, 10, 18) == glm::ivec3(255, 0, 0));
        CHECK(bytesAt(picture, 22, 16) == glm::ivec3(10, 128, 250));
        CHECK(colorAt(picture, -0.42, 0.25) == looks(black));
    }
}

TEST_CASE("Exact colours blend with what is before and behind them") {
    Stage stage;
    stage.settings.toneMapping = ToneMapping::Neutral;
    stage.settings.antiAliasing = GENERATE(AntiAliasing::None, AntiAliasing::Msaa);
    stage.settings.background = Background::solid(green);
    stage.add({square(), exactly({1, 0, 0, 1})}, at(-0.5, 0, -1));
    CHECK(stage.colorOf(unlit({0, 0, 0, 0.5}), -0.5) == looks({0.5, 0, 0}));
    CHECK(stage.colorOf(exactly({0, 0, 1, 0.5}), -0.5) == looks({0.5, 0, 0.5}));
    CHECK(stage.colorOf(exactly({0, 0, 1, 0.5}), 0.5) == looks({0, 0.5, 0.5}));

    stage.add({square(), unlit({0, 0, 0, 1})}, at(0.5, 0, 1));
    CHECK(stage.colorOf(exactly({0, 0, 1, 0.5}), 0.5) == looks(black));
}

TEST_CASE("Glass shows an exact colour behind it") {
    Stage stage;
    stage.settings.toneMapping = ToneMapping::Neutral;
    stage.settings.quality = GENERATE(Quality::Fast, Quality::High);
    stage.settings.background = Background::solid(green);
    stage.add({square(2), exactly({0.5, 0, 0, 1})}, at(0, 0, -1));
    const auto glass = matte();
    glass->set("transmission", 1).set("roughness", 0);
    CHECK(stage.colorOf(glass) == looks({0.5, 0, 0}, 0.06));
}

TEST_CASE("An exact colour looks as its reference picture does", "[pictures]") {
    checkReferencePicture({"exact_color", [](StillLife& life) { life.paint->setToneMapped(false); },
                           [](StillLife& life) {
                               life.paint->setEffect(Effect::unlit()).set("baseColor", glm::vec4(1, 0, 0, 1));
                               life.settings.bloom = 0.02f;
                           }});
}

} // namespace
} // namespace sheaf::test
