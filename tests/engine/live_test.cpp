#include "support/rigs.hpp"
#include "support/scratch_folder.hpp"

namespace sheaf::test {
namespace {

struct LiveStudio : Studio {
    LiveStudio() { settings.shading = Shading::Unlit; }

    /// Each version is dated a second later than the last, whatever the disk's clock.
    std::filesystem::path write(const std::string& name, const std::string& contents) {
        return dated(folder.write(name, contents));
    }
    std::filesystem::path dated(const std::filesystem::path& path) {
        last_write_time(path, now += std::chrono::seconds(1));
        return path;
    }
    void saveImage(const Image& picture) {
        engine.resources().save(picture, folder.path() / "paint.png");
        dated(folder.path() / "paint.png");
    }
    /// Returns the first error, if any.
    std::string reload() {
        const ReloadReport report = engine.reloadChanged(scene, settings);
        return report.errors.empty() ? "" : report.errors.front().what();
    }

    ScratchFolder folder;
    std::filesystem::file_time_type now = std::filesystem::file_time_type::clock::now();
};

TEST_CASE_METHOD(LiveStudio,
                 "A texture, a material and an included shader reload, and a broken edit keeps the last good one") {
    saveImage(*image(1, {{255, 255, 0, 255}}));
    write("shade.glsl", "const vec3 shade = vec3(1.0);");
    write("main.glsl", "#include \"shade.glsl\"\n"
                       "void surface(inout Surface s) { s.baseColor.rgb = paint().rgb * shade * material.tone; }");
    write("mine.effect", R"({"Surface": "main.glsl", "Maps": [{"Name": "paint"}],
                             "Parameters": [{"Name": "tone", "Default": [1, 1, 1]}]})");
    const std::string start = R"({"Effect": "mine.effect", "Textures": [["paint", "paint.png"]])";
    scene.add({square(), engine.resources().load<Material>(write("mine.mat", start + "}"))});
    CHECK(colorAt(draw()) == yellow);
    CHECK(engine.reloadChanged(scene, settings).files.empty());

    saveImage(*image(2, {{255, 255, 255, 255}, {255, 255, 255, 255}}));
    CHECK(reload().empty());
    CHECK(colorAt(draw()) == white);

    write("mine.mat", start + R"(, "Parameters": {"tone": [1, 0, 1]}})");
    CHECK(reload().empty());
    CHECK(colorAt(draw()) == red + blue);

    write("shade.glsl", "\nconst vec3 shade = brokenOnPurpose;");
    CHECK(reload().find("shade.glsl:2") != std::string::npos);
    CHECK(reload().empty());
    write("mine.mat", "{");
    write("paint.png", "cut off");
    CHECK(engine.reloadChanged(scene, settings).errors.size() == 2);
    CHECK(colorAt(draw()) == red + blue);

    write("shade.glsl", "const vec3 shade = vec3(0.0, 1.0, 1.0);");
    CHECK(reload().empty());
    CHECK(colorAt(draw()) == blue);
}

TEST_CASE_METHOD(LiveStudio,
                 "A model reloads when any of its files changes, and keeps its place and what hangs from it") {
    const std::string top = "mtllib a.mtl\no wall\nusemtl paint\n";
    write("a.mtl", "newmtl paint\nKd 1 0 0\n");
    const auto file = write("a.obj", top + "v -0.2 -0.2 0\nv 0.2 -0.2 0\nv 0 0.2 0\nf 1 2 3\n");
    const NodeId root = scene.add(engine.resources().load<Model>(file), {.transform = at(0.5, 0)});
    const NodeId lamp = scene.addEmpty({.parent = scene.find("wall")});
    write("a.mtl", "newmtl paint\nKd 0 1 0\n");
    CHECK(reload().empty());
    CHECK(colorAt(draw(), 0.5) == green);
    CHECK(scene.parent(lamp) == scene.find("wall"));
    CHECK(scene.modelOf(root) == engine.resources().load<Model>(file));

    write("a.obj", top + "f 1 2 3\n");
    CHECK(reload().find("a.obj") != std::string::npos);
    CHECK(colorAt(draw(), 0.5) == green);
    write("a.obj", top + "v -0.2 0.4 0\nv 0.2 0.4 0\nv 0 0.8 0\nf 1 2 3\n");
    CHECK(reload().empty());
    CHECK(colorAt(draw(), 0.5, 0.5) == green);
    CHECK(scene.nodeCount() == 3);
}

TEST_CASE_METHOD(LiveStudio, "A full-screen pass reloads") {
    const auto pass = [&](const std::string& color) {
        return write("pass.glsl", "vec4 process(vec2 uv) { return " + color + "; }");
    };
    settings.passes = {{engine.resources().load<Shader>(pass("vec4(1.0)"))}};
    pass("vec4(0.0, 1.0, 0.0, 1.0)");
    CHECK(reload().empty());
    pass("nonsense");
    CHECK_FALSE(reload().empty());
    CHECK(colorAt(draw()) == green);
}

TEST_CASE_METHOD(Studio, "Uploads keep to their budget, and a part appears when it is whole") {
    constexpr std::size_t budget = 1 << 20;
    engine = Engine(makeRenderer(), {.uploadBudget = budget});
    const auto material = unlit({green, 1});
    material->setTexture("baseColorMap",
                         {std::make_shared<Image>(ImageFormat{1024, 1024}, std::vector(4 << 20, std::byte{255}))});
    scene.add({mesh(makeSphere(0.9f, 400)), material});

    int frames = 0;
    for (glm::vec3 shown = black; shown == black; ++frames) {
        REQUIRE(frames < 20);
        engine.renderer().resetStatistics();
        engine.render(scene, camera, settings);
        CHECK(engine.renderer().statistics().uploadedBytes < budget * 3 / 2);
        shown = colorAt(engine.readImage());
    }
    CHECK(frames >= 8);
    CHECK(countDifferent(engine.readImage(),
                         Engine(makeRenderer(), {.uploadBudget = 1}).renderImage(scene, camera, settings)) == 0);
}

TEST_CASE_METHOD(Studio, "The debug views show normals, batches and edges, and the passes are timed") {
    scene.add({square(), matte()}, {.transform = at(-0.5, 0)});
    scene.add({square(0.8f), unlit({white, 1})}, {.transform = at(0.5, 0)});
    settings.shading = Shading::Normals;
    CHECK(draw().pixel(16, 32) == Near(glm::vec4(0.5, 0.5, 1, 1), 0.01));
    settings.shading = Shading::Batches;
    CHECK(glm::distance(colorAt(draw(), -0.5), colorAt(draw(), 0.5)) > 0.2);

    settings = plainSettings();
    settings.timePasses = true;
    const Image solid = draw();
    const std::vector<PassTime> times = engine.passTimes();
    const auto opaque = std::ranges::find(times, "opaque", &PassTime::name);
    REQUIRE(opaque != times.end());
    CHECK(opaque->cpu > 0);
    CHECK(opaque->gpu.has_value() == engine.renderer().capabilities().timers);

    settings.wireframe = true;
    CHECK(countDifferent(solid, draw()) > 500);
}

} // namespace
} // namespace sheaf::test
