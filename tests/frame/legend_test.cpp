#include "frame/reference_scenes.hpp"

namespace sheaf::test {
namespace {

TEST_CASE("An unlit colour map agrees with its legend under any tone mapping") {
    const ColorMap map{.colors = colorsOf(Palette::Rainbow), .low = 0, .high = 8, .bands = 4};
    MeshData ramp = makePlane({.normal = {0, 0, 1}, .size = {1, 2}});
    std::vector<float> heights(ramp.positions.size());
    std::ranges::transform(ramp.positions, heights.begin(), [](const glm::vec3& place) { return 4 * (place.y + 1); });
    setScalars(ramp, heights);

    Stage stage;
    stage.settings = {.width = 64, .height = 64, .exposure = 2, .bloom = GENERATE(0.f, 0.01f)};
    stage.add({mesh(ramp), map.unlitMaterial()}, at(0.5, 0));
    const auto overlay = std::make_shared<Overlay>();
    overlay->legend(map, {{0, 0}, {8, 64}});
    stage.settings.overlay = overlay;
    const Image picture = stage.draw();
    for (int band = 0; band < 4; ++band) {
        const double y = (band + 0.5) / 2 - 1;
        CHECK(colorAt(picture, -0.9, y) == looks(map.colorAt(2 * band + 1)));
        CHECK(colorAt(picture, 0.5, y) == looks(colorAt(picture, -0.9, y)));
    }
}

TEST_CASE("A legend with a bad map or place adds nothing") {
    Overlay overlay;
    checkError([&] { overlay.legend({.low = 1, .high = 0}, {{0, 0}, {8, 64}}); }, ErrorCode::InvalidArgument);
    checkError([&] { overlay.legend({}, {{0, 0}, {8, -1}}); }, ErrorCode::InvalidArgument);
    CHECK(overlay.items().empty());
}

TEST_CASE("A legend looks as its reference picture does", "[pictures]") {
    checkReferencePicture({"legend", [](StillLife& life) {
                               const auto overlay = std::make_shared<Overlay>();
                               overlay->legend({.low = -13, .high = 287}, {{6, 26}, {12, 62}}, {.title = "MPa"});
                               life.settings.overlay = overlay;
                           }});
}

} // namespace
} // namespace sheaf::test
