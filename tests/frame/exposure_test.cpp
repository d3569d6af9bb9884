#include "support/stage.hpp"

namespace sheaf::test {
namespace {

constexpr float midGrey = 0.18f;

/// A grey square that covers a quarter of the picture, with automatic exposure.
struct MeteredStage : Stage {
    MeteredStage() {
        settings.autoExposure.enabled = true;
        settings.refinement.finishes = false;
        add({square(1), glow});
    }
    /// How bright the square is shown when it has this radiance.
    float shown(float radiance) {
        glow->set("baseColor", glm::vec4(glm::vec3(radiance), 1));
        return colorAt(draw(), 0.3, 0.3).g;
    }

    std::shared_ptr<Material> glow = unlit(glm::vec4(1));
};

TEST_CASE_METHOD(MeteredStage, "Automatic exposure shows any light as mid grey, within its limits", "[exposure]") {
    // The background is not light, and a black sky has none.
    settings.background = GENERATE(Background::solid(white), Background::transparent(), Background::sky());
    for (const float radiance : {0.002f, 0.3f, 30.f}) CHECK(shown(radiance) == Approx(midGrey).margin(0.005));
    settings.exposure = 2;
    CHECK(shown(5) == Approx(2 * midGrey).margin(0.01));
    settings.exposure = 1;
    settings.autoExposure = {.enabled = true, .least = 0.5f, .most = 4};
    CHECK(shown(0.01f) == Approx(0.04f).margin(0.003));
    CHECK(shown(1) == Approx(0.5f).margin(0.01));
}

TEST_CASE_METHOD(MeteredStage, "A few bright pixels do not darken the picture", "[exposure]") {
    add({square(0.15f), unlit({50000, 50000, 50000, 1})}, at(-0.2, -0.2, 1));
    CHECK(shown(0.05f) == Approx(midGrey).margin(0.005));
}

TEST_CASE_METHOD(MeteredStage, "The exposure adapts by the time, at any frame rate", "[exposure]") {
    const int frameCount = GENERATE(1, 25);
    CHECK(shown(1.f / 16) == Approx(midGrey).margin(0.005));
    float last = 0;
    for (int frame = 0; frame < frameCount; ++frame) {
        settings.time += settings.autoExposure.seconds / static_cast<float>(frameCount);
        last = shown(16);
    }
    // A tenth of the eight stops is left.
    CHECK(last == Approx(midGrey * std::exp2(0.8f)).margin(0.01));
    // A time that stands is a still.
    CHECK(shown(16) == Approx(midGrey).margin(0.005));
}

TEST_CASE_METHOD(MeteredStage, "A call that finishes its picture adapts at once, to the averaged light", "[exposure]") {
    settings.antiAliasing = AntiAliasing::Accumulated;
    settings.refinement = {.samples = 4, .finishes = true};
    CHECK(shown(0.01f) == Approx(midGrey).margin(0.005));
    settings.time = 0.001f;
    CHECK(shown(10) == Approx(midGrey).margin(0.005));
}

TEST_CASE_METHOD(MeteredStage, "An empty picture keeps the exposure", "[exposure]") {
    CHECK(shown(8) == Approx(midGrey).margin(0.005));
    settings.time = 10;
    CHECK(shown(0) == 0);
    settings.time = 10.001f;
    CHECK(shown(4) == Approx(midGrey / 2).margin(0.005));
}

TEST_CASE_METHOD(MeteredStage, "Edges, bloom and linear output all get the metered exposure", "[exposure]") {
    settings.antiAliasing = AntiAliasing::Msaa;
    settings.toneMapping = ToneMapping::Neutral;
    settings.bloom = GENERATE(0.f, 0.01f);
    add({mesh(makeSphere(0.07f)), unlit({1, 1, 1, 1})}, at(0, 0, 1));
    shown(midGrey / 32);
    const Image metered = draw();
    settings.outputs.color = ColorOutput::Linear;
    CHECK(draw().pixel(20, 20).g == Approx(midGrey).margin(0.005));

    settings.outputs.color = ColorOutput::Srgb;
    settings.autoExposure.enabled = false;
    settings.exposure = 32;
    CHECK(countDifferent(metered, draw(), 2) == 0);
}

} // namespace
} // namespace sheaf::test
