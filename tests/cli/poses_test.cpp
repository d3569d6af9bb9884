#include "cli/command.hpp"

namespace sheaf::test {
namespace {

TEST_CASE_METHOD(Command, "A file of poses that would be misread is refused with the cause") {
    const auto check = [&](const std::string& poses, std::string_view cause) {
        CAPTURE(poses.substr(0, 200));
        folder.write("poses.json", poses);
        CHECK(run("render flag.obj -o out.png --poses poses.json") == 1);
        CHECK(complainsOf("poses.json: "));
        CHECK(complainsOf(cause));
    };
    const std::string aimed = R"({"eye": [0, 0, 4], "target": [0, 0, 0], )";
    const std::string calibrated = R"({"intrinsics": {"fx": 60, "fy": 60, "cx": 32, "cy": 24}, "worldToCamera": )";
    const std::string rows = "[[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, 4]]";
    check(aimed + R"("FOV": 90})", "\"FOV\" means nothing");
    check(aimed + R"("fov": 180})", "\"fov\" must be");
    check(aimed + R"("up": [0, 0, 1]})", "\"up\" must");
    check(R"({"eye": [0, 0, 4, 1], "target": [0, 0, 0]})", "\"eye\" must be a list of 3");
    check(R"({"eye": [0, 0, 0], "target": [0, 0, 0]})", "same point");
    check(calibrated + rows + R"(, "distortion": [0.1, 0, 0, 0]})", "\"distortion\" means nothing");
    check(calibrated + rows + R"(, "fov": 30})", "\"fov\" means nothing");
    check(calibrated + "[[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, 0], [0, 0, 4, 1]]}", "transposed");
    check(calibrated + "[[1, 0, 0], [0, -1, 0], [0, 0, -1], [0, 0, 4]]}", "transposed");

    const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');
    check(deep, "must be an object");
    check(R"({"eye": )" + deep + R"(, "target": 1, "fov": 2, "time": 3})", "\"eye\" must be");
}

TEST_CASE_METHOD(Command, "A pose may roll the camera") {
    folder.write("poses.json", R"({"eye": [0, 1, 4], "target": [0, 1, 0], "up": [1, 0, 0]})");
    REQUIRE(run("render flag.obj -o out.png --size 64x64 --poses poses.json --shading unlit --tonemap none") == 0);
    // The flag lies below the line of sight, and with +X up that is to the right.
    CHECK(colorAt(picture("out-0000.png"), 0.4, 0.2) == red);
    CHECK(colorAt(picture("out-0000.png"), -0.4, -0.2) != red);
}

TEST_CASE_METHOD(Command, "The JSON file of an orthographic picture gives that picture again") {
    const Image first = render("flag.obj --orthographic --outputs color,depth");
    REQUIRE(run("render flag.obj -o again.png --size 64x48 --poses out.json") == 0);
    CHECK(countDifferent(first, picture("again-0000.png"), 1) == 0);
}

} // namespace
} // namespace sheaf::test
