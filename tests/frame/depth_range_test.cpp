#include "support/stage.hpp"

#include <random>

namespace sheaf::test {
namespace {

MeshPart wideGround() {
    return {mesh(makePlane({.distance = -1.7f, .size = {400, 400}})), unlit({blue, 1})};
}

/// A camera that stands on a wide ground and looks along -Z, in a world that may be turned any way.
struct Plain : Stage {
    explicit Plain(const Transform& turn = {}) : world(turn) {
        camera = {{world, {.fovDegrees = 30}}};
        add(wideGround(), world);
    }

    Transform world;
};

Transform randomTurn(std::mt19937& random) {
    const auto any = [&] { return double(random() % 2000) - 1000; };
    return Transform::lookingAt({0, 0, 0}, {any(), any(), any()});
}

TEST_CASE("A sign just before a far wall is whole, and so is something at the camera's nose") {
    const auto [distance, gap] = GENERATE(std::pair(150.0, 0.01), std::pair(2.0, 1e-4), std::pair(30'000.0, 1.0));
    std::mt19937 random(2);
    for (int round = 0; round < 3; ++round) {
        Plain plain(round == 0 ? Transform() : randomTurn(random));
        plain.settings.antiAliasing = round == 1 ? AntiAliasing::Msaa : AntiAliasing::None;
        const auto place = [&](double size, const glm::vec3& color, double x, double depth) {
            plain.add({square(float(size * depth)), unlit({color, 1})},
                      plain.world * at(x * depth, 0.12 * depth, -depth));
        };
        place(0.2, green, 0, distance - gap);
        place(0.02, yellow, 0.2, 0.002);
        const Image expected = plain.draw();
        place(0.1, red, 0, distance);
        CAPTURE(distance, round);
        CHECK(countDifferent(plain.draw(), expected) == 0);
        CHECK(colorAt(expected, 0, 0.45) == green);
        CHECK(colorAt(expected, 0.2 / 0.268, 0.45) == yellow);

        // Not by luck of the order: just as near in front, it shows.
        place(0.1, red, 0, distance - 2 * gap);
        CHECK(colorAt(plain.draw(), 0, 0.45) == red);
    }
}

TEST_CASE("Surfaces that run from the camera to the horizon have no seam, solid or blended") {
    Plain plain;
    plain.settings = plainSettings(256);
    plain.camera = Camera::lookingAt({0, 0, 0}, {0, -1, -1}, {.fovDegrees = 80});
    plain.add({mesh(makePlane({.distance = -1, .size = {400, 400}})), unlit({1, 0, 0, 0.5})});
    const Image picture = plain.draw();
    const glm::vec4 blend = picture.pixel(0, 255);
    CHECK(colorAt(picture) == looks({0.5, 0, 0.5}));
    int others = 0;
    for (int y = 0; y < 256; ++y)
        for (int x = 0; x < 256; ++x) others += picture.pixel(x, y) != blend;
    CHECK(others == 0);
}

TEST_CASE("Depth is right all over a deep view, whichever way it faces, for passes and as data") {
    std::mt19937 random(4);
    Stage plain;
    plain.settings.passes = {
        {shader("depth.glsl", "vec4 process(vec2 uv) { return vec4(vec3(sceneDepth(uv) / 200.0), 1.0); }")}};
    plain.settings.outputs.depth = true;
    const InstanceId ground = plain.add(wideGround());
    for (int round = 0; round < 100; ++round) {
        plain.camera = {{randomTurn(random), {.fovDegrees = 30}}};
        plain.manager.setTransform(ground, plain.camera.transform);
        plain.frames.render(plain.manager, {plain.camera}, plain.settings);
        const Capture capture = plain.frames.startCapture().get();
        for (const int row : {33, 36, 63}) {
            const double expected = 1.7 / ((row + 0.5 - 32) / 32 * std::tan(glm::radians(15.0)));
            CAPTURE(round, row);
            CHECK(capture.depth[row * 64 + 32] == Approx(expected).epsilon(0.005));
            CHECK(srgbToLinear(glm::vec3(capture.color->pixel(32, row))).r == Approx(expected / 200).epsilon(0.03));
        }
    }
}

} // namespace
} // namespace sheaf::test
