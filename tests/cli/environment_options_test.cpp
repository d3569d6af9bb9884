#include "cli/command.hpp"

namespace sheaf::test {
namespace {

TEST_CASE_METHOD(Command, "--sky lights the model from its side, and is shown unless another background is named") {
    const std::string view = "flag.obj --eye 0,0,6 --tonemap none ";
    const Image day = render(view + "--sky 0,30");
    CHECK(colorAt(day).r > 0.8);
    CHECK(colorAt(day, -0.9, 0.9).b > 1.5 * colorAt(day, -0.9, 0.9).r);
    CHECK(colorAt(render(view + "--sky 180,30")).r < 0.3);
    CHECK(colorAt(render(view + "--sky 0,30 --haze 30")).r < colorAt(day).r - 0.2);
    CHECK(colorAt(render(view + "--background '#00ff00' --sky 0,30"), -0.9, 0.9) == green);

    const Image dimmed = render(view + "--background-intensity 0 --background-blur 0.5 --sky 0,30");
    CHECK(colorAt(dimmed) == colorAt(day));
    CHECK(colorAt(dimmed, -0.9, 0.9) == black);
}

TEST_CASE_METHOD(Command, "--auto-exposure makes up for dim light, and --fog-height lets the fog end") {
    const std::string view = "flag.obj --eye 0,0,6 --tonemap none ";
    CHECK(colorAt(render(view + "--auto-exposure --env-intensity 0.01")) ==
          looks(colorAt(render(view + "--auto-exposure"))));
    const Image layer =
        render(view + "--shading unlit --background '#0000ff' --fog 5 --fog-height 0.05 --fog-base -0.6");
    CHECK(colorAt(layer, 0, 0.3) == looks(red));
    CHECK(colorAt(layer, 0, -0.35).b > 0.9);
}

TEST_CASE_METHOD(Command, "--aperture focuses on the picture's centre, or else on the target") {
    const std::string lens = "flag.obj --aperture 0.3 --samples 4 ";
    CHECK(countDifferent(render(lens + "--eye 0,0,4 --target 0,0,-9"), render(lens + "--eye 0,0,4 --focus 4"), 2) == 0);
    const std::string beside = lens + "--eye 1.5,0,4 --target 1.5,0,2 ";
    CHECK(countDifferent(render(beside), render(beside + "--focus 2"), 2) == 0);
    CHECK(countDifferent(render(beside), render(beside + "--focus 4"), 2) > 50);
}

TEST_CASE_METHOD(Command, "Options for light that are out of range or at odds are wrong usage") {
    for (const std::string options :
         {"--sky 10", "--sky 0,30 --env hall.hdr", "--haze 2", "--haze 101 --sky 0,30", "--background-blur 2",
          "--background-blur 0.5 --background transparent", "--fog-height 3", "--shadows hard", "--samples 0",
          "--bounces 33", "--seconds -1", "--focus 2", "--aperture 0.1 --orthographic", "--aperture 0.1 --aa fxaa"}) {
        CAPTURE(options);
        CHECK(run("render flag.obj -o out.png " + options) == 2);
        CHECK(complainsOf(options.substr(0, options.find(' '))));
    }
}

} // namespace
} // namespace sheaf::test
