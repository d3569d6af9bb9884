#include "frame/reference_scenes.hpp"

namespace sheaf::test {
namespace {

/// The flat camera faces a white grid, whose origin lies in the middle of pixel (32, 31). Its lines are 8 pixels apart.
struct GridStudio : Studio {
    GridStudio() {
        settings.grid = {.enabled = true,
                         .origin = {1. / 64, 1. / 64, 0},
                         .normal = {0, 0, 1},
                         .spacing = 0.25,
                         .color = glm::vec4(1),
                         .axisColors = {{{red, 1}, {green, 1}, {blue, 1}}}};
    }

    static glm::vec3 pixelOf(const Image& picture, int column, int row) {
        return colorAt(picture, (column + 0.5) / 32 - 1, 1 - (row + 0.5) / 32);
    }
    /// Those of a row that are not black.
    static std::vector<int> litColumns(const Image& picture, int row) {
        std::vector<int> columns;
        for (int column = 0; column < 64; ++column)
            if (pixelOf(picture, column, row).g > 0.02) columns.push_back(column);
        return columns;
    }
};

TEST_CASE_METHOD(GridStudio, "A grid has its lines and its exact colours, whatever happens to light") {
    if (GENERATE(false, true)) {
        settings.antiAliasing = AntiAliasing::Msaa;
        settings.toneMapping = ToneMapping::Aces;
        settings.exposure = 0.1f;
        settings.bloom = 0.1f;
    }
    const Image picture = draw();
    CHECK(litColumns(picture, 27) == std::vector{0, 8, 16, 24, 31, 32, 33, 40, 48, 56});
    CHECK(pixelOf(picture, 4, 31) == red);
    CHECK(pixelOf(picture, 32, 4) == green);
    CHECK(pixelOf(picture, 31, 4) == looks(0.5f * green));
    CHECK(pixelOf(picture, 8, 4) == looks(glm::vec3(0.4f), 0.02));

    // Every tenth line is strong, also at map coordinates.
    camera.transform.translation += glm::dvec3(5e6, -2.5e6, 0);
    const Image faraway = draw();
    CHECK(litColumns(faraway, 27) == std::vector{0, 8, 16, 24, 32, 40, 48, 56});
    CHECK(pixelOf(faraway, 32, 4) == white);
}

TEST_CASE_METHOD(GridStudio, "A grid looks the same at ten times the distance, and far from the origin") {
    settings.grid = {.enabled = true, .color = glm::vec4(1), .axisColors = {}};
    const Projection projection = GENERATE(Projection::Perspective, Projection::Orthographic);
    const auto from = [&](double scale, const glm::dvec3& target) {
        camera = Camera::lookingAt(target + scale * glm::dvec3(1, 2, 3), target, {projection, 40, 3 * scale});
        return draw();
    };
    const Image usual = from(1, glm::dvec3(0));
    CHECK(countDifferent(usual, from(2, glm::dvec3(0)), 20) > 300);
    CHECK(countDifferent(usual, from(0.01, glm::dvec3(0)), 2) == 0);
    CHECK(countDifferent(usual, from(1000, glm::dvec3(0)), 2) == 0);
    CHECK(countDifferent(usual, from(0.01, {6e6, 0, -4e6}), 2) == 0);
}

TEST_CASE_METHOD(GridStudio, "What is in front of a grid hides it, and what lies in its plane does not") {
    const auto dark = unlit({black, 1});
    scene.add({square(0.2f), dark}, {.transform = at(-0.75, 0, 0.01)});
    scene.add({square(0.2f), dark}, {.transform = at(-0.5, 0, -0.01)});
    scene.add({square(0.2f), unlit({black, 0.75})}, {.transform = at(0.5, 0, 1)});
    scene.add({square(0.2f), unlit({black, 0.75})}, {.transform = at(0.75, 0, -1)});
    const Image picture = draw();
    CHECK(pixelOf(picture, 8, 31) == black);
    CHECK(pixelOf(picture, 16, 31) == red);
    CHECK(pixelOf(picture, 48, 31) == looks(0.25f * red));
    CHECK(pixelOf(picture, 56, 31) == red);

    // Nor do the clip planes, which close in on these, take anything from it.
    scene = Scene();
    settings.grid = {.enabled = true, .color = glm::vec4(1)};
    settings.antiAliasing = AntiAliasing::Msaa;
    camera = Camera::lookingAt({1, 0.8, 3}, {0, 0, 0});
    camera.lens.projection = GENERATE(Projection::Perspective, Projection::Orthographic);
    const Image alone = draw();
    for (const float size : {1.f, 3000.f}) {
        scene.add({mesh(makePlane({.size = {size, size}})), dark});
        CHECK(countDifferent(alone, draw()) == 0);
    }
}

TEST_CASE_METHOD(GridStudio, "Lines too close to tell apart leave no pattern, and a grid ends at its fade distance") {
    // At 1.1 pixels apart they would beat against the pixels. Every tenth is left.
    settings.grid.spacing = 1.1 / 32;
    settings.grid.axisColors = {};
    CHECK(litColumns(draw(), 26) == std::vector{10, 21, 32, 43, 54});
    settings.grid.fadeDistance = 0.6;
    CHECK(litColumns(draw(), 26) == std::vector{21, 32, 43});

    settings.background = Background::transparent();
    settings.grid.normal = {0, 1, 0};
    const Image edgeOn = draw();
    settings.grid.enabled = false;
    CHECK(countDifferent(edgeOn, draw()) == 0);
}

TEST_CASE_METHOD(GridStudio, "A grid refuses bad settings") {
    for (Grid grid : {Grid{.origin = {NAN, 0, 0}}, Grid{.normal = {0, 0, 0}}, Grid{.spacing = -1},
                      Grid{.fadeDistance = NAN}, Grid{.lineWidth = 65}, Grid{.color = {1, 1, 1, 2}}}) {
        grid.enabled = true;
        settings.grid = grid;
        checkError([&] { return draw(); }, ErrorCode::InvalidArgument, {"grid"});
    }
}

TEST_CASE("A grid looks as its reference picture does", "[pictures]") {
    checkReferencePicture({"grid", [](StillLife& life) { life.settings.grid.enabled = true; },
                           [](StillLife& life) { life.camera = Camera::lookingAt({3, 2.6, 5}, {0, 0.2, 0}); }});
}

} // namespace
} // namespace sheaf::test
