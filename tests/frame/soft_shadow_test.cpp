#include "support/stage.hpp"

#include <numbers>

namespace sheaf::test {
namespace {

struct SoftStage : Stage {
    SoftStage() { settings.shadows.method = ShadowMethod::SoftMaps; }

    /// The share of the light that arrives, in each pixel.
    void measure() {
        settings.outputs.color = ColorOutput::Linear;
        settings.shadows.enabled = false;
        plain.emplace(draw());
        settings.shadows.enabled = true;
        shadowed.emplace(draw());
    }
    [[nodiscard]] float shareAt(int x, int y) const { return shadowed->pixel(x, y).g / plain->pixel(x, y).g; }
    /// The mean over the middle of a column.
    [[nodiscard]] double shareInColumn(int x) const {
        double sum = 0;
        for (int y = 16; y < 48; ++y) sum += shareAt(x, y);
        return sum / 32;
    }

    std::optional<Image> plain, shadowed;
};

/// The share of a disc that lies on the left of a line, which is `offset` radii to the right of its centre.
double shareOfDisc(double offset) {
    const double x = std::clamp(offset, -1.0, 1.0);
    return 0.5 + (x * std::sqrt(1 - x * x) + std::asin(x)) / std::numbers::pi;
}

TEST_CASE_METHOD(SoftStage, "A penumbra is as wide as the light's size and the caster's distance make it") {
    const LightType type = GENERATE(LightType::Directional, LightType::Point, LightType::Spot, LightType::Rectangle);
    const double height = GENERATE(0.2, 2.0);
    CAPTURE(type, height);
    // The camera looks under a sheet, whose edge lies over x = 0.
    camera.transform = at(0, 0, 0.1);
    settings.shadows.resolution = type == LightType::Directional ? 512 : 2048;
    add({square(4), matte()});
    add({square(4), matte()}, at(-2, 0, height));
    const Light light{
        .type = type, .intensity = 10, .radius = 0.2f, .angularDiameterDegrees = 11.42f, .size = {0.4, 0.4}};
    lights = {{light, {0, 0, 4}, {0, 0, -1}, {0, 1, 0}}};
    measure();

    const double radius = type == LightType::Directional ? 0.1 * height : 0.2 * height / (4 - height);
    for (int column = 20; column < 44; ++column) {
        const double offset = (column - 31.5) / 32 / radius;
        const double expected =
            type == LightType::Rectangle ? std::clamp(0.5 + offset / 2, 0.0, 1.0) : shareOfDisc(offset);
        // Nearer to a sharp edge than a texel, the map's resolution counts.
        if (height < 1 && std::abs(column - 31.5) < 1) continue;
        CAPTURE(column);
        CHECK(shareInColumn(column) == Approx(expected).margin(0.07));
    }
}

TEST_CASE_METHOD(SoftStage, "A penumbra crosses from one face of a lamp's cube to the next unchanged") {
    // The edge's shadow lies at 45 degrees from the lamp.
    camera.transform = at(0, 0, 0.1);
    add({square(4), matte()});
    add({square(4), matte()}, at(-3, 0, 1));
    lights = {{{.type = LightType::Point, .intensity = 20, .radius = 0.2f}, {-2, 0, 2}}};
    settings.shadows.resolution = 1024;
    measure();
    for (int column = 16; column < 48; ++column)
        CHECK(shareInColumn(column) == Approx(shareOfDisc((column - 31.5) / 32 / (0.2 * std::sqrt(2)))).margin(0.1));
}

TEST_CASE_METHOD(SoftStage, "Under a large light, a room has clean corners and its neighbour stays dark") {
    const auto addWall = [&](const glm::vec3& low, const glm::vec3& high) {
        add({mesh(makeBox(high - low)), matte()}, Transform::at((low + high) / 2.f));
    };
    addWall({-4, -0.1, -2}, {4, 0, 2});
    addWall({-4, 2.5, -2}, {4, 2.6, 2});
    addWall({-4, 0, -2.1}, {4, 2.5, -2});
    addWall({-0.05, 0, -2}, {0.05, 2.5, 2});
    const LightType type = GENERATE(LightType::Point, LightType::Rectangle);
    lights = {{{.type = type, .intensity = 5, .radius = 0.25f, .size = {0.6, 0.6}}, {-2, 2, 0}}};
    settings.shadows.resolution = 2048;

    camera = Camera::lookingAt({2, 1, 1}, {0.05, 0, -1.5});
    measure();
    float brightest = 0;
    for (int i = 0; i < 64 * 64; ++i) brightest = std::max(brightest, shadowed->pixel(i % 64, i / 64).g);
    CHECK(brightest < 1e-4);

    camera = Camera::lookingAt({-2, 1, 1}, {-0.05, 0, -1.5});
    measure();
    int darkened = 0;
    for (int i = 0; i < 64 * 64; ++i) darkened += shareAt(i % 64, i / 64) < 0.9;
    CHECK(darkened < 20);
}

TEST_CASE_METHOD(SoftStage, "Soft shadows hold still, and their maps are drawn once") {
    add({square(2), matte()});
    add({square(0.4f), matte()}, at(0, 0, 0.5));
    lights = {whiteSun({1, 0, -1})};
    lights[0].light.angularDiameterDegrees = 10;
    const Image first = draw();
    const std::uint64_t withMaps = device->statistics().instances;
    CHECK(countDifferent(draw(), first) == 0);
    CHECK(device->statistics().instances < withMaps);
}

} // namespace
} // namespace sheaf::test
