#include "support/stage.hpp"

#include <glm/gtc/quaternion.hpp>

namespace sheaf::test {
namespace {

const Pose tilted{.rotation = glm::angleAxis(0.2f, glm::vec3(0, 0, 1))};

TEST_CASE_METHOD(Stage, "Tone mapping and exposure give the published values, with or without a float target") {
    if (GENERATE(false, true)) settings.passes = {{shader("same", "vec4 process(vec2 uv) { return sceneColor(uv); }")}};
    settings.exposure = 2;
    CHECK(colorOf(unlit({0.25, 0.1, 3, 1})) == looks({0.5, 0.2, 1}));
    settings.toneMapping = ToneMapping::Neutral;
    CHECK(colorOf(unlit({0.25, 0.1, 0.05, 1})) == looks({0.46, 0.16, 0.06}, 0.005));
    CHECK(colorOf(unlit({1, 1, 1, 1})) == looks(white * 0.96f));
    settings.toneMapping = ToneMapping::Aces;
    CHECK(colorOf(unlit({0.3, 0.3, 0.3, 1})) == looks(white * 0.619f));

    settings.background = Background::solid({0.2, 0.4, 0.9});
    CHECK(colorAt(draw()) == looks({0.2, 0.4, 0.9}));
}

TEST_CASE_METHOD(Stage, "Each kind of anti-aliasing softens edges, and leaves no dark fringe on a clear background") {
    add({square(), unlit({1, 0.5, 0, 1})}, tilted);
    settings.background = Background::transparent();
    const auto softPixels = [&] {
        const Image picture = draw();
        int count = 0;
        for (int i = 0; i < 64 * 64; ++i) {
            const glm::vec4 pixel = picture.pixel(i % 64, i / 64);
            count += pixel.a > 0 && pixel.a < 1;
            if (pixel.a > 0.1) REQUIRE(glm::vec3(pixel) == Near(glm::vec3(1, 0.735, 0), 0.03));
        }
        return count;
    };
    CHECK(softPixels() == 0);
    SECTION("MSAA") {
        settings.antiAliasing = AntiAliasing::Msaa;
    }
    SECTION("FXAA") {
        settings.antiAliasing = AntiAliasing::Fxaa;
    }
    SECTION("supersampling") {
        settings.supersampling = 3;
    }
    CHECK(softPixels() > 80);
}

TEST_CASE_METHOD(Stage, "Multisampling makes no colour brighter than the vertices have") {
    // As in a scan: triangles smaller than a pixel, with noisy colours.
    MeshData scan = makeSphere(0.9f, 120);
    for (std::size_t i = 0; i < scan.positions.size(); ++i) scan.colors.emplace_back(white * (i % 3 ? 0.25f : 0.2f), 1);
    add({mesh(scan), unlit({white, 1})});
    settings.antiAliasing = AntiAliasing::Msaa;
    const Image picture = draw();

    float brightest = 0;
    for (int y = 0; y < 64; ++y)
        for (int x = 0; x < 64; ++x)
            brightest = std::max(brightest, colorAt(picture, (x + 0.5) / 32 - 1, (y + 0.5) / 32 - 1).r);
    CHECK(glm::vec3(brightest) == looks(white * 0.25f));
}

TEST_CASE_METHOD(Stage, "Fog takes its share of the light in each metre") {
    settings.fog = {0.1f, blue};
    const float left = std::exp(-1.f);
    CHECK(colorOf(unlit({red, 1})) == looks({left, 0, 1 - left}));
}

TEST_CASE_METHOD(Stage, "Bloom spreads bright light, and leaves an even picture as it is") {
    settings.bloom = 0.1f;
    CHECK(colorOf(unlit({0.5, 0.5, 0.5, 1})) == looks(white / 2.f));
    add({square(0.2f), unlit({50, 0, 0, 1})});
    const Image picture = draw();
    CHECK(colorAt(picture, 0.2).r > colorAt(picture, 0.4).r);
    CHECK(colorAt(picture, 0.2).r > 0.01);
}

TEST_CASE_METHOD(Stage, "Ambient occlusion darkens a crease and nothing else") {
    settings = plainSettings(128);
    settings.environment = {};
    add({square(2), matte()});
    add({mesh(makeBox({0.6, 0.6, 0.2})), matte()}, at(0, 0, 0.1));
    const Image open = draw();
    settings.ambientOcclusion = {.strength = 1, .radius = 0.3f};
    const Image occluded = draw();
    CHECK(colorAt(occluded, 0.33).g < 0.8 * colorAt(open, 0.33).g);
    CHECK(colorAt(occluded, 0.8) == looks(colorAt(open, 0.8)));
    CHECK(colorAt(occluded) == looks(colorAt(open)));
}

TEST_CASE_METHOD(Stage, "A section plane cuts a solid, whose cut face is lit as the plane") {
    const auto solid = matte();
    solid->setDoubleSided(GENERATE(false, true));
    add({mesh(makeSphere(0.8f)), solid});
    lights = {whiteSun()};
    lights[0].light.castShadow = false;
    settings.sectionPlanes = {{{0, 0, 0}, {0, 0, 1}}, {{0.3, 0, 0}, {1, 0, 0}}};
    const Image picture = draw();
    CHECK(colorAt(picture, -0.6) == looks(white));
    CHECK(colorAt(picture, 0.4) == black);
}

TEST_CASE_METHOD(Stage, "An outline runs around a selected instance") {
    add({square(), unlit({blue, 1})}, {}, {.outlined = true});
    settings.outline = {green, 4};
    const Image picture = draw();
    CHECK(colorAt(picture, 0.45) == blue);
    CHECK(colorAt(picture, 0.57) == green);
    CHECK(colorAt(picture, 0.7) == black);
}

TEST_CASE_METHOD(Stage, "Full-screen passes run in order, with colour, depth and their own uniforms") {
    add({square(), unlit({0.5, 0, 0, 1})}, at(0, 0, 6));
    settings.antiAliasing = GENERATE(AntiAliasing::None, AntiAliasing::Msaa);
    settings.passes = {{shader("a", "uniform float far; vec4 process(vec2 uv) {"
                                    "return sceneColor(uv) + vec4(0.0, sceneDepth(uv) / far, 0.0, 0.0); }"),
                        {{"far", 16.0}}},
                       {shader("b", "vec4 process(vec2 uv) { return sceneColor(uv).gbra; }")}};
    CHECK(colorAt(draw()) == looks({0.25, 0, 0.5}));
}

TEST_CASE_METHOD(Stage, "Impossible settings are refused, and the next frame works") {
    const auto checkRefused = [&](const RenderSettings& wrong, ErrorCode code, std::string_view word) {
        checkError([&] { frames.render(manager, {camera}, wrong); }, code, {word});
    };
    checkRefused({.width = 0}, ErrorCode::InvalidArgument, "0x720");
    checkRefused({.width = 1 << 20}, ErrorCode::LimitExceeded, "too large");
    checkRefused({.exposure = std::nanf("")}, ErrorCode::InvalidArgument, "exposure");
    checkError([&] { return frames.readImage(); }, ErrorCode::InvalidArgument, {"no picture"});
    CHECK(colorOf(unlit({green, 1})) == green);
}

} // namespace
} // namespace sheaf::test
