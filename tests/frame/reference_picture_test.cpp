#include "frame/reference_scenes.hpp"

#include <cstdlib>

namespace sheaf::test {
namespace {

/// Drivers differ by a few steps in smooth areas, and by more on a few pixels along edges.
constexpr int allowedSteps = 10, allowedPixels = 96;

} // namespace

void checkReferencePicture(const ReferenceScene& reference) {
    const std::string file = std::string(reference.name) + ".png";
    CAPTURE(file);

    StillLife life;
    if (reference.preparation) reference.preparation(life);
    const Image without = life.draw();
    reference.feature(life);
    const Image with = life.draw();
    if (const char* folder = std::getenv("SHEAF_KEEP_PICTURES"))
        life.engine.resources().save(with, std::filesystem::path(folder) / file);

    const auto expected =
        life.engine.resources().load<Image>(std::filesystem::path(SHEAF_TEST_DATA) / "pictures" / file);
    CHECK(countDifferent(with, *expected, allowedSteps) <= allowedPixels);
    // Or the tolerance would hide the loss of the whole feature.
    CHECK(countDifferent(without, *expected, allowedSteps) > 2 * allowedPixels);
}

TEST_CASE("Each material layer and setting looks as its reference picture does", "[pictures]") {
    const std::vector<ReferenceScene> scenes = referenceScenes();
    checkReferencePicture(scenes[GENERATE_COPY(range<std::size_t>(0, scenes.size()))]);
}

} // namespace sheaf::test
