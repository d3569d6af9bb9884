#include "support/stage.hpp"

#include <glm/gtc/quaternion.hpp>

namespace sheaf::test {
namespace {

/// A very bright shape before a black wall, multisampled.
struct BrightEdge : Studio {
    BrightEdge() {
        settings.antiAliasing = AntiAliasing::Msaa;
        scene.add({square(4), unlit({black, 1})}, {.transform = at(0, 0, -1)});
    }
    void addLamp(const glm::vec2& size, const glm::vec3& color) {
        const auto lamp = matte(black);
        lamp->set("emissive", color).set("emissiveStrength", 12);
        scene.add({mesh(makePlane({.normal = {0, 0, 1}, .size = size})), lamp},
                  {.transform = Pose{.rotation = glm::angleAxis(0.3f, glm::vec3(0, 0, 1))}});
    }
};

TEST_CASE_METHOD(BrightEdge, "Bright edges are as smooth with a little bloom as with none") {
    settings.toneMapping = GENERATE(ToneMapping::Neutral, ToneMapping::Aces, ToneMapping::None);
    settings.exposure = GENERATE(1.f, 0.4f);
    const glm::vec3 color = GENERATE(glm::vec3(1), glm::vec3(1, 0.3f, 0.05f));
    addLamp({1, 1}, color);
    const Image direct = draw();
    settings.bloom = 0.001f;
    const Image stored = draw();
    CAPTURE(settings.toneMapping, settings.exposure, color);

    int edgePixels = 0, greysKept = 0;
    const float inside = direct.pixel(32, 32).r;
    for (int i = 0; i < 64 * 64; ++i) {
        const auto isGrey = [&](const Image& picture) {
            return picture.pixel(i % 64, i / 64).r > 0.2f && picture.pixel(i % 64, i / 64).r < inside - 0.03f;
        };
        edgePixels += isGrey(direct);
        greysKept += isGrey(direct) && isGrey(stored);
    }
    CHECK(edgePixels > 80);
    CHECK(greysKept == edgePixels);

    // With too little glow to see. Without single samples to read, the greys are only near the right ones.
    settings.bloom = 1e-6f;
    const int allowedSteps = engine.renderer().capabilities().readableSamples ? 3 : 12;
    CHECK(countDifferent(direct, draw(), allowedSteps) == 0);
    // Glass anywhere in the scene has light stored too.
    settings.bloom = 0;
    const auto glass = matte();
    glass->set("transmission", 1);
    scene.add({square(), glass}, {.transform = at(9, 0)});
    CHECK(countDifferent(direct, draw(), allowedSteps) == 0);
}

TEST_CASE_METHOD(BrightEdge, "A line that is thinner than a pixel glows with all of its light") {
    addLamp({1.5, 0.012}, white);
    settings.bloom = 0.3f;
    const auto glowBeside = [&] {
        const Image picture = draw();
        float sum = 0;
        for (int x = -4; x <= 4; ++x) sum += colorAt(picture, x / 16.0, 0.2 + 0.3 * x / 16).r;
        return sum;
    };
    const float multisampled = glowBeside();
    settings.outputs.color = ColorOutput::Linear;
    const Image linear = *engine.capture(scene, camera, settings).color;
    float expected = 0;
    for (int x = -4; x <= 4; ++x)
        expected += linear.pixel(static_cast<int>((1 + x / 16.0) * 32), static_cast<int>((0.8 - 0.3 * x / 16) * 32)).r;
    CHECK(expected > 0.05f);
    CHECK(multisampled == Approx(expected).epsilon(0.1));

    // A pass that fades the picture out takes the glow with it.
    settings.outputs.color = ColorOutput::Srgb;
    settings.passes = {{shader("fade", "vec4 process(vec2 uv) { return vec4(0.0, 0.0, 0.0, 1.0); }")}};
    CHECK(glowBeside() == 0);
}

} // namespace
} // namespace sheaf::test
