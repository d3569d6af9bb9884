#include "support/recorded.hpp"

namespace sheaf::test {
namespace {

/// A window on a driver that compiles in the background, for as long as a test likes.
struct SlowCompiler : Recorded {
    SlowCompiler() {
        device.abilities.backgroundCompiles = true;
        settings = {.environment = {.intensity = 0}};
        scene.add({square(), material});
        scene.add({square(), matte()}, {.transform = at(0, 0, -1)});
        scene.add(Light{});
    }
    /// The programs that a frame with a mirror draws with.
    std::set<ProgramId> showFrame() {
        device.resetStatistics();
        engine.renderToTexture(scene, camera, mirror, settings);
        engine.draw(scene, camera, {.viewport = {0, 0, 64, 64}}, settings);
        std::set<ProgramId> programs;
        for (const RecordingRenderer::Draw& call : device.draws) programs.insert(call.program);
        return programs;
    }
    void settleIn() {
        showFrame();
        device.compiling.clear();
        device.stalls = 0;
    }

    std::shared_ptr<Material> material = std::make_shared<Material>();
    std::shared_ptr<Image> mirror = image(1, {glm::u8vec4(0)});
};

TEST_CASE_METHOD(SlowCompiler, "A value that leaves its default stalls no frame, and shows once its shader is done") {
    const auto [parameter, value] = GENERATE(std::pair<const char*, ParameterValue>("clearcoat", 1.0),
                                             std::pair<const char*, ParameterValue>("emissive", red),
                                             std::pair<const char*, ParameterValue>("transmission", 1.0),
                                             std::pair<const char*, ParameterValue>("billboard", 1));
    device.abilities.readableSamples = GENERATE(false, true);
    CAPTURE(parameter, device.abilities.readableSamples);
    settleIn();
    const std::set<ProgramId> before = showFrame();
    const ParameterValue usual = material->get(parameter);

    material->set(parameter, value);
    for (int frame = 0; frame < 3; ++frame) {
        CHECK(showFrame() == before);
        CHECK_FALSE(device.compiling.empty());
    }
    device.compiling.clear();
    CHECK(showFrame() != before);

    material->set(parameter, usual);
    showFrame();
    device.compiling.clear();
    showFrame();
    CHECK(showFrame() == before);
    CHECK(device.stalls == 0);
}

TEST_CASE_METHOD(SlowCompiler, "A picture that may be read waits for its shaders, as does any other change") {
    settleIn();
    static_cast<void>(engine.pick(scene, camera, {8, 8}, settings));
    device.stalls = 0;
    material->set("clearcoat", 1);
    showFrame();
    static_cast<void>(engine.pick(scene, camera, {8, 8}, settings));
    showFrame();
    REQUIRE(device.stalls == 0);
    SECTION("render") {
        draw();
    }
    SECTION("a texture that is drawn once") {
        engine.renderToTexture(scene, camera, image(1, {glm::u8vec4(0)}), settings);
    }
    SECTION("a window that asks to") {
        settings.waitForShaders = true;
        showFrame();
    }
    SECTION("a new map") {
        material->setTexture("baseColorMap", {image(1, {glm::u8vec4(9)})});
        showFrame();
    }
    CHECK(device.stalls == 1);
}

TEST_CASE_METHOD(Recorded, "What is not lit keeps its program whatever the lights") {
    scene.add({square(), unlit({red, 1})});
    scene.add({square(), matte()});
    draw();
    const int compiled = device.programsCompiled;
    scene.add(Light{.castShadow = false});
    draw();
    CHECK(device.programsCompiled == compiled + 1);
}

TEST_CASE("The software paths follow the device, unless the options say otherwise") {
    const bool isSoftware = GENERATE(false, true);
    const std::optional<bool> wanted = GENERATE(std::optional<bool>(), std::optional(false), std::optional(true));
    auto owner = std::make_unique<RecordingRenderer>();
    RecordingRenderer& device = *owner;
    device.abilities.software = isSoftware;
    Engine engine(std::move(owner), {.softwarePaths = wanted});
    Scene scene;
    scene.add({square(), matte()});
    engine.render(scene, flatCamera(), plainSettings());
    CHECK((device.lastFragment.find("vFirstEntry") != std::string::npos) ==
          wanted.value_or(takesSoftwarePaths(device)));
}

TEST_CASE("An effect's traits come from its code, and not from its comments or longer names") {
    const auto traitsOf = [](const std::string& code) { return Effect({"test", shader("test", code)}).traits(); };
    CHECK(traitsOf("void f() { if (true) discard; }").discards);
    CHECK(traitsOf("#define CUT discard\n").discards);
    CHECK_FALSE(traitsOf("// discard\n/* discard\n */ float discarded; // discard").discards);

    CHECK(traitsOf("#ifdef A\n#endif\n  #  define UNLIT // Always.\n").isUnlit);
    CHECK_FALSE(traitsOf("#ifndef A\n#define UNLIT\n#endif\n").isUnlit);
    CHECK_FALSE(traitsOf("#define UNLIT\n#if A\n#undef UNLIT\n#endif\n").isUnlit);
    CHECK_FALSE(traitsOf("/*\n#define UNLIT\n*/\n#define UNLIT_SOON\n").isUnlit);
}

} // namespace
} // namespace sheaf::test
