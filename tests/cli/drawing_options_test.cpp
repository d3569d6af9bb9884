#include "cli/command.hpp"

#include <sheaf/resource/color_map.hpp>

#include <cstring>

namespace sheaf::test {
namespace {

/// Each metre is 20 pixels, and the world's origin is in the middle. The background is blue.
const std::string squareOn = " --eye 0,0,2.4 --target 0,0,0 --fov 53.130102 --background '#0000ff' --aa none ";
const std::string flatColors = " --shading unlit --tonemap none ";

/// How many pixels are within a few steps of `color`.
int countShowing(const Image& picture, const glm::vec3& color) {
    int count = 0;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (glm::distance(glm::vec3(picture.pixel(x, y)), color) < 0.05f) ++count;
    return count;
}

struct Drawing : Command {
    Drawing() {
        folder.write("flag.mtl", "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\n");
        // The flag, and a smaller green square behind it.
        folder.write("pair.obj", readFile(at("flag.obj")) + "o [a,b]\nusemtl green\n"
                                                            "v -.5 -.5 -.1\nv .5 -.5 -.1\nv .5 .5 -.1\nv -.5 .5 -.1\n"
                                                            "f 5 6 7 8\n");
        writePly("ramp.ply", "-1 -1 0 10\n1 -1 0 30\n1 1 0 30\n-1 1 0 10\n", true);
    }
    /// Four vertices with a scalar each: the corners of a square, or mere points.
    void writePly(const std::string& name, const std::string& vertices, bool hasFace) {
        const std::string header = "ply\nformat ascii 1.0\nelement vertex 4\n"
                                   "property float x\nproperty float y\nproperty float z\nproperty float scalar\n";
        const std::string face = "element face 1\nproperty list uchar int vertex_indices\n";
        folder.write(name, header + (hasFace ? face : "") + "end_header\n" + vertices + (hasFace ? "4 0 1 2 3\n" : ""));
    }
};

TEST_CASE_METHOD(Drawing, "--caps fills a cut solid, hatches it, or leaves it open") {
    folder.write("cube.obj", "mtllib flag.mtl\nusemtl red\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
                             "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\n"
                             "f 1 2 3 4\nf 8 7 6 5\nf 2 6 7 3\nf 5 1 4 8\nf 4 3 7 8\nf 5 6 2 1\n");
    const std::string cut = "cube.obj --section 0,0,0,0,0,1" + squareOn + flatColors;
    // The cap is 40 pixels wide, with a line around it.
    const int filled = countShowing(render(cut + "--caps color"), red);
    CHECK(filled == Approx(38 * 38).margin(80));
    const int hatched = countShowing(render(cut + "--caps hatched"), red);
    CHECK(hatched < 0.95 * filled);
    CHECK(hatched > 0.5 * filled);

    REQUIRE(run("render -o open.png --size 64x48 --outputs depth --caps none " + cut) == 0);
    const std::string depths = readFile(at("open.depth.npy"));
    float middle = 0;
    std::memcpy(&middle, &depths[depths.size() - sizeof(float) * (24 * 64 - 32)], sizeof(float));
    CHECK(middle != Approx(2.4).margin(0.5));
}

TEST_CASE_METHOD(Drawing, "--xray shows what is behind a node, and --solid makes an exception") {
    const std::string pair = "pair.obj" + squareOn + flatColors;
    // A shell that faces the eye is 18% opaque.
    const glm::vec3 throughOne = glm::mix(green, red, 0.18f);
    CHECK(colorAt(render(pair + "--xray cloth")) == looks(throughOne, 0.02));
    CHECK(colorAt(render(pair + "--xray-all --solid '[a,b]'")) == looks(throughOne, 0.02));
    CHECK(colorAt(render(pair + "--xray-all")) == looks(glm::mix(glm::mix(blue, green, 0.18f), red, 0.18f), 0.02));
    CHECK(run("render pair.obj -o out.png --xray mast") == 1);
    CHECK(complainsOf("no node \"mast\""));
}

TEST_CASE_METHOD(Drawing, "--outline-color outlines one node in a colour of its own") {
    // The hidden square is 19 pixels wide, and the line around it 3.
    const Image shown = render("pair.obj --outline-color '[a,b]=#ffff00'" + squareOn + flatColors);
    CHECK(glm::vec3(shown.pixel(43, 24)) == yellow);
    CHECK(glm::vec3(shown.pixel(53, 24)) == blue);
}

TEST_CASE_METHOD(Drawing, "--sorted-blending orders whole parts, so one of two crossing panes covers the other") {
    folder.write("panes.mtl", "newmtl red\nKd 1 0 0\nd 0.5\nnewmtl green\nKd 0 1 0\nd 0.5\n");
    folder.write("panes.obj",
                 "mtllib panes.mtl\no a\nusemtl red\nv -1 -1 .3\nv 1 -1 -.2\nv 1 1 -.2\nv -1 1 .3\n"
                 "f 1 2 3 4\no b\nusemtl green\nv -1 -1 -.3\nv 1 -1 .2\nv 1 1 .2\nv -1 1 -.3\nf 5 6 7 8\n");
    const std::string panes = "panes.obj" + squareOn + flatColors;
    CHECK(colorAt(render(panes), 0.35) == looks({0.25, 0.5, 0.25}));
    CHECK(colorAt(render(panes + "--sorted-blending"), 0.35) == looks({0.5, 0.25, 0.25}));
}

TEST_CASE_METHOD(Drawing, "--grid lies under the model, and --axes stay in their corner") {
    const std::string view = "flag.obj" + squareOn + flatColors;
    const Image gridded = render(view + "--grid");
    // The X axis runs along the flag's foot. A grid through the flag's middle would be seen edge on.
    CHECK(gridded.pixel(4, 44).r > 0.4);
    CHECK(countShowing(gridded, red) > 40 * 38);
    CHECK(glm::vec3(gridded.pixel(4, 20)) == blue);

    REQUIRE(run("render -o axes.png --size 400x130 --axes " + view) == 0);
    const Image withAxes = picture("axes.png");
    REQUIRE(run("render -o plain.png --size 400x130 " + view) == 0);
    CHECK(countDifferent(withAxes, picture("plain.png")) > 200);
    CHECK(countShowing(withAxes, red) == countShowing(picture("plain.png"), red));
}

TEST_CASE_METHOD(Drawing, "Points are sized in pixels or metres, and --eye-dome darkens those behind") {
    writePly("dots.ply", "-.5 -.5 0 1\n.5 -.5 0 2\n.5 .5 0 3\n-.5 .5 0 4\n", false);
    const auto covered = [&](const std::string& size) {
        return 64 * 48 - countShowing(render("dots.ply" + squareOn + size), blue);
    };
    CHECK(covered("--point-size 10") == Approx(4 * 3.14 * 5 * 5).epsilon(0.1));
    CHECK(covered("--point-diameter 0.8 --color-by scalars --no-legend") == Approx(4 * 3.14 * 8 * 8).epsilon(0.1));

    writePly("steps.ply", "0 0 1 1\n.3 0 0 2\n.3 0 -.1 3\n.3 0 -.2 4\n", false);
    const std::string steps = "steps.ply --point-size 16 --tonemap none" + squareOn;
    const Image plain = render(steps), shaded = render(steps + "--eye-dome 1");
    CHECK(shaded.pixel(32, 24) == plain.pixel(32, 24));
    CHECK(shaded.pixel(40, 24).g < 0.7 * plain.pixel(40, 24).g);

    CHECK(run("render flag.obj -o out.png --point-size 4") == 1);
    CHECK(complainsOf("no points"));
}

TEST_CASE_METHOD(Drawing, "--color-by shows scalars or heights in exactly the map's colours") {
    const std::string ramp = "ramp.ply --no-legend --color-by scalars" + squareOn;
    // The centre of column 41 is at an X of 0.475.
    CHECK(colorAt(render(ramp + "--exposure 9"), 9.5 / 32) == looks(ColorMap().colorAt(0.7375)));
    const Image banded = render(ramp + "--palette grey --bands 2 --range 20,30");
    CHECK(countShowing(banded, black) == 30 * 40);
    CHECK(countShowing(banded, white) == 10 * 40);
    CHECK(colorAt(render(ramp + "--lit-colors --env-intensity 0")) == black);

    // A stray triangle, far above the rest, does not count for the range.
    folder.write("scan.obj", readFile(at("flag.obj")) + "v 0 900 0\nv 0.01 900 0\nv 0 900.01 0\nf 5 6 7\n" +
                                 "v 0 0 0\nv 0.5 0 0\nv 0 0.5 0\nv -0.5 0 0\nf 8 9 10\nf 8 10 11\n");
    const Image heights = render("scan.obj --color-by height --palette grey --bands 2 --no-legend" + squareOn);
    CHECK(colorAt(heights, 0, 0.1) == white);
    CHECK(colorAt(heights, 0, -0.1) == black);

    CHECK(run("render flag.obj -o out.png --color-by scalars") == 1);
    CHECK(complainsOf("flag.obj: the model has no scalars"));
}

TEST_CASE_METHOD(Drawing, "A colour map has a legend, which --legend gives a title") {
    const std::string ramp = "ramp.ply --color-by scalars --palette grey --bands 2 --text-size 4" + squareOn;
    // The bar is one em wide and from the left, and starts two ems from the top.
    const Image shown = render(ramp);
    CHECK(glm::vec3(shown.pixel(5, 12)) == white);
    CHECK(glm::vec3(shown.pixel(5, 26)) == black);
    CHECK(glm::vec3(render(ramp + "--legend MPa").pixel(5, 33)) == black);
    CHECK(glm::vec3(shown.pixel(5, 33)) == blue);
}

TEST_CASE_METHOD(Drawing, "A caption stands at the bottom, and a note beside its node") {
    const std::string view = "flag.obj" + squareOn + flatColors;
    const Image captioned = render(view + "--caption '%s [1,2]' --text-size 8");
    CHECK(countDifferent(captioned, render(view)) > 200);
    CHECK(colorAt(captioned, 0, 0.5) == red);

    // The note's middle is three ems to the right of the node's, and as far above.
    const Image noted = render(view + "--note 'cloth=a=b' --text-size 6");
    CHECK(glm::vec3(noted.pixel(50, 6)) != red);
    CHECK(glm::vec3(noted.pixel(14, 6)) == red);
    CHECK(glm::vec3(noted.pixel(50, 40)) == red);

    // This font's H is a rectangle of 0.4 by 0.7 ems.
    folder.write("blocks.ttf", readFile(SHEAF_TEST_DATA "/../fuzz/seeds/ttf/outlines.ttf"));
    const Image blocks = render(view + "--caption H --text-size 20 --font blocks.ttf");
    CHECK(countShowing(blocks, white) == Approx(8 * 14).margin(14));

    folder.write("broken.ttf", "not a font");
    CHECK(run("render flag.obj -o out.png --caption Flag --font broken.ttf") == 1);
    CHECK(complainsOf("broken.ttf"));
}

TEST_CASE_METHOD(Drawing, "Each model of a batch gets its own range, grid and styles") {
    writePly("wide.ply", "-1 -3 0 -500\n1 -3 0 500\n1 1 0 500\n-1 1 0 -500\n", true);
    const std::string options = " --color-by scalars --grid --edges --xray-all --caption Plate";
    REQUIRE(run("render wide.ply ramp.ply -o many --size 64x48" + options) == 0);
    CHECK(countDifferent(picture("many/ramp.ply.png"), render("ramp.ply" + options)) == 0);
}

TEST_CASE_METHOD(Command, "Options for drawing that are at odds or do nothing are wrong usage") {
    for (const std::string options : {"--caps hatched",
                                      "--xray cloth --xray-all",
                                      "--solid cloth",
                                      "--solid cloth --xray cloth",
                                      "--outline-color cloth",
                                      "--outline-color cloth=red",
                                      "--note cloth",
                                      "--note cloth=",
                                      "--point-size 0",
                                      "--point-size 2 --point-diameter 1",
                                      "--eye-dome -1",
                                      "--eye-dome 1 --shading unlit",
                                      "--palette grey",
                                      "--bands 4",
                                      "--lit-colors",
                                      "--range 2,1 --color-by height",
                                      "--color-by height --material a.mat",
                                      "--color-by height --shading normals",
                                      "--lit-colors --color-by height --shading unlit",
                                      "--legend m --no-legend --color-by height",
                                      "--font a.ttf",
                                      "--text-size 9 --color-by height --no-legend",
                                      "--grid --outputs depth"}) {
        CAPTURE(options);
        CHECK(run("render flag.obj -o out.png " + options) == 2);
        CHECK(complainsOf(options.substr(0, options.find(' '))));
    }
}

} // namespace
} // namespace sheaf::test
