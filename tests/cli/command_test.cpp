#include "cli/command.hpp"

#include <nlohmann/json.hpp>

namespace sheaf::test {
namespace {

const std::string exact = " --shading unlit --tonemap=none --background '#0000ff' ";

TEST_CASE_METHOD(Command, "render gives a lit, framed picture with no options") {
    const Image shown = render("flag.obj");
    CHECK(shown.width() == 64);
    CHECK(colorAt(shown).r > 0.3);
    CHECK(colorAt(shown).g < 0.05);
    CHECK(colorAt(shown, 0.95, 0.95) == looks(Background{}.color));
}

TEST_CASE_METHOD(Command, "render fits the vertices within the margin, and leaves strays out with a warning") {
    const Image roomy = render("flag.obj --orbit 0,0 --margin 0.25" + exact);
    CHECK(colorAt(roomy, 0, 0.45) == red);
    CHECK(colorAt(roomy, 0, 0.55) == blue);
    CHECK(errors.empty());
    CHECK(run("render flag.obj -o out.png --margin 0.5") == 2);

    folder.write("scan.obj", readFile(at("flag.obj")) + "v 900 0 0\nv 900.01 0 0\nv 900 0.01 0\nf 5 6 7\n" +
                                 "v 0 0 0\nv 0.5 0 0\nv 0 0.5 0\nv -0.5 0 0\nf 8 9 10\nf 8 10 11\n");
    CHECK(colorAt(render("scan.obj --orbit 0,0" + exact), 0, 0.85) == red);
    CHECK(complainsOf("stray"));
}

TEST_CASE_METHOD(Command, "render places the camera as asked") {
    const Image shown = render("flag.obj --eye 0,0,2 --target=0,0,0 --fov 90" + exact);
    CHECK(colorAt(shown, 0, 0.45) == red);
    CHECK(colorAt(shown, 0, 0.55) == blue);
    CHECK(colorAt(render("flag.obj --orbit 0,0" + exact), 0, 0.85) == red);
    CHECK(colorAt(render("flag.obj --orbit 90,0" + exact), 0.1, 0.1) == blue);
    CHECK(render("flag.obj --background transparent").pixel(0, 0).a == 0);
}

TEST_CASE_METHOD(Command, "render takes a material, a pass, a section and an outline") {
    folder.write("green.mat", R"({"Effect": "unlit", "Parameters": {"baseColor": [0, 1, 0, 1]}})");
    folder.write("swap.glsl", "vec4 process(vec2 uv) { return sceneColor(uv).grba; }");
    CHECK(colorAt(render("flag.obj --material green.mat" + exact)) == green);
    CHECK(colorAt(render("flag.obj --pass swap.glsl" + exact)) == green);
    const Image cut = render("flag.obj --orbit 0,0 --section 0,0,0,1,0,0 --outline cloth" + exact);
    CHECK(colorAt(cut, -0.3) == red);
    CHECK(colorAt(cut, 0.05) == looks(OutlineSettings{}.color));
    CHECK(colorAt(cut, 0.3) == blue);
}

TEST_CASE_METHOD(Command, "render draws edges, and hidden ones on request") {
    // A small square behind the flag, whose right side runs through the middle of the picture.
    folder.write("two.obj", "mtllib flag.mtl\nusemtl red\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n"
                            "v -0.8 -0.8 -1\nv 0 -0.8 -1\nv 0 0.8 -1\nv -0.8 0.8 -1\nf 5 6 7 8\n");
    const std::string plain = "two.obj --orbit 0,0 --orthographic --margin 0.25" + exact;
    const Image edged = render(plain + " --edges --edge-width 4");
    CHECK(colorAt(render(plain), 0, 0.48) == red);
    CHECK(colorAt(edged, 0, 0.48) == looks(EdgeSettings{}.color));
    CHECK(colorAt(edged) == red);
    CHECK(colorAt(render(plain + " --edges --edge-width 4 --hidden-edges 1")) == looks(EdgeSettings{}.color));
    CHECK(run("render flag.obj -o out.png --edge-width 2") != 0);
    CHECK(complainsOf("--edges"));
}

TEST_CASE_METHOD(Command, "info counts triangles and gives bounds") {
    REQUIRE(run("info flag.obj --json --unit 0.5") == 0);
    const auto info = nlohmann::json::parse(output);
    CHECK(info["triangles"] == 2);
    CHECK(info["bounds"]["max"] == nlohmann::json{0.5, 0.5, 0});
    REQUIRE(run("info flag.obj") == 0);
    CHECK(output.find("\"cloth\"") != std::string::npos);
}

TEST_CASE_METHOD(Command, "convert writes a model that looks the same, and replaces one only on request") {
    REQUIRE(run("convert flag.obj copy/flag.model") == 0);
    const Image source = render("flag.obj");
    CHECK(countDifferent(source, render("copy/flag.model")) == 0);
    CHECK(run("convert flag.obj copy/flag.model") == 1);
    CHECK(run("convert flag.obj copy/flag.model --overwrite") == 0);
}

TEST_CASE_METHOD(Command, "A file problem exits with 1, names the file, and leaves no picture") {
    CHECK(run("render absent.glb -o out.png") == 1);
    CHECK(complainsOf("absent.glb"));
    folder.write("flag.mtl", "newmtl red\nmap_Kd lost.png\n");
    CHECK(run("render flag.obj -o out.png --strict") == 1);
    CHECK(complainsOf("lost.png"));
    CHECK(run("render flag.obj -o out.png --device 99") == 1);
    CHECK(complainsOf("no device 99"));
    CHECK_FALSE(exists(at("out.png")));
    CHECK(run("render flag.obj -o out.png --size 8x8") == 0);
    CHECK(complainsOf("lost.png"));
}

TEST_CASE_METHOD(Command, "Wrong usage exits with 2") {
    for (const char* wrong : {"--size 0x4", "--size big", "--orbit 1", "--fov nan", "--tonemap film", "--nonsense",
                              "--background red", "--orbit 0,0 --eye 1,1,1"}) {
        CAPTURE(wrong);
        CHECK(run(std::string("render flag.obj -o out.png ") + wrong) == 2);
    }
    CHECK(run("") == 2);
    CHECK(run("--help") == 0);
}

} // namespace
} // namespace sheaf::test
