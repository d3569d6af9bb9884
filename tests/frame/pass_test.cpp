#include "support/passes.hpp"
#include "support/stage.hpp"

namespace sheaf::test {
namespace {

constexpr TextureName own{"own"};

ScreenShader showing(const std::string& value, const std::string& declarations = "") {
    return {.code = shader("test pass", declarations +
                                            "\nvoid main() { ivec2 pixel = ivec2(gl_FragCoord.xy); fragmentColor = " +
                                            value + "; }")};
}

struct Passes : Studio {
    void add(PassPoint point, std::string name, std::function<void(PassPlan&)> declare,
             std::function<void(PassContext&)> run) {
        settings.customPasses.push_back({point, makePass(std::move(name), std::move(declare), std::move(run))});
    }
    /// Replaces the finished picture with a shader's value.
    void show(const ScreenShader& shown, const std::vector<TextureName>& inputs) {
        const auto declare = [inputs](PassPlan& plan) {
            for (const TextureName input : inputs) plan.reads(input);
            plan.changes(FrameTexture::color);
        };
        add(PassPoint::AfterToneMapping, "show", declare,
            [shown](PassContext& context) { context.fill(context.output(FrameTexture::color), shown); });
    }
    /// The names of the passes that run in a frame.
    std::string passesRun() {
        settings.timePasses = true;
        draw();
        std::string names;
        for (const PassTime& pass : engine.passTimes()) names += (names.empty() ? "" : ", ") + std::string(pass.name);
        return names;
    }
};

TEST_CASE_METHOD(Passes, "Only the passes that the picture needs run, in their order") {
    const NodeId node = scene.add({square(), unlit({red, 1})});
    scene.add(Light{});
    settings.environment = {};
    settings.ambientOcclusion.strength = 1;
    CHECK(passesRun() == "cull, opaque");

    scene.setMaterial(node, matte());
    settings.motionBlur = 1;
    CHECK(passesRun() == "cull, prepass, lights and shadows, environment, ambient occlusion, opaque, motion blur");

    settings.outputs = {.color = ColorOutput::None, .depth = true};
    static_cast<void>(engine.capture(scene, camera, settings));
    CHECK(engine.passTimes().size() == 2);
    CHECK(engine.passTimes().back().name == "data");
}

TEST_CASE_METHOD(Passes, "A pass of your own runs only if something reads what it writes") {
    scene.add({square(), unlit({red, 1})});
    const auto paint = [](PassContext& context) {
        context.fill(context.output(own), showing("vec4(0.0, 1.0, 0.0, 1.0)"));
    };
    add(
        PassPoint::BeforeScene, "paint",
        [](PassPlan& plan) {
            plan.reads(FrameTexture::prepassDepth);
            plan.creates(own, {.size = {4, 4}});
        },
        paint);
    CHECK(passesRun() == "cull, opaque");

    add(PassPoint::BeforeScene, "log", [](PassPlan& plan) { plan.runsAlways(); }, [](PassContext&) {});
    show(showing("texture(own, vUv)", "uniform sampler2D own;"), {own});
    CHECK(passesRun() == "cull, prepass, paint, log, opaque, show");
    CHECK(colorAt(draw()) == looks(green));
}

TEST_CASE_METHOD(Passes, "Each point of a frame has the picture as far as its name says") {
    scene.add({square(2), unlit({red, 1})});
    scene.add({square(2), unlit({blue, 0.5})}, {.transform = at(0, 0, 1)});
    settings.exposure = 0.5;
    settings.antiAliasing = GENERATE(AntiAliasing::None, AntiAliasing::Msaa);
    const auto [point, expected] =
        GENERATE(std::pair(PassPoint::AfterOpaque, red), std::pair(PassPoint::AfterScene, (red + blue) / 2.f),
                 std::pair(PassPoint::BeforeToneMapping, (red + blue) / 2.f),
                 std::pair(PassPoint::AfterToneMapping, (red + blue) / 4.f));
    add(
        point, "remember",
        [](PassPlan& plan) {
            plan.reads(FrameTexture::color);
            plan.creates(own, {});
        },
        [](PassContext& context) {
            context.fill(context.output(own), showing("readSource(vUv)"),
                         {{"source", context.input(FrameTexture::color)}});
        });
    show(showing("texture(own, vUv)", "uniform sampler2D own;"), {own});
    CHECK(colorAt(draw()) == looks(expected));
}

TEST_CASE_METHOD(Passes, "A pass that reads what it changes gets a copy") {
    scene.add({square(1), unlit({red, 1})}, {.transform = at(-0.5, 0)});
    show(showing("texture(colorTexture, 1.0 - vUv)", "uniform sampler2D colorTexture;"), {FrameTexture::color});
    const Image turned = draw();
    CHECK(colorAt(turned, 0.5) == looks(red));
    CHECK(colorAt(turned, -0.5) == looks(black));
}

TEST_CASE_METHOD(Passes, "The prepass holds the depth, normals and motion of what is solid") {
    const NodeId tilted =
        scene.add({mesh(makePlane({.normal = {0.6f, 0, 0.8f}})), matte()}, {.transform = at(0, 0, 6)});
    scene.add({square(), unlit({white, 0.9})}, {.transform = at(0, 0, 8)});
    const auto valueOf = [&](const std::string& value) {
        settings.customPasses.clear();
        show(showing("vec4(" + value + ", 1.0)", "#include \"sheaf/screen/prepass.glsl\""),
             {FrameTexture::prepassDepth, FrameTexture::prepassNormals, FrameTexture::prepassMotion});
        return colorAt(draw());
    };
    CHECK(valueOf("normalAt(pixel)") == looks({0.6, 0, 0.8}));
    CHECK(valueOf("depthAt(pixel) / 10.0, isSolidAt(pixel), isSolidAt(ivec2(0))") == looks({0.4, 1, 0}));
    scene.setPosition(tilted, {1.0 / 32, 2.0 / 32, 6});
    CHECK(valueOf("motionAt(pixel) / 4.0, blursAt(pixel)") == looks({0.25, 0.5, 1}));
}

TEST_CASE_METHOD(Passes, "A chain of passes takes turns with two textures") {
    scene.add({square(2), unlit({red, 1})});
    const ScreenShader rotate = showing("readSource(vUv).brga");
    const auto addRotation = [&] {
        add(
            PassPoint::AfterToneMapping, "rotate",
            [](PassPlan& plan) {
                plan.reads(FrameTexture::color);
                plan.creates(FrameTexture::color, {});
            },
            [&](PassContext& context) {
                context.fill(context.output(FrameTexture::color), rotate,
                             {{"source", context.input(FrameTexture::color)}});
            });
    };
    addRotation();
    addRotation();
    CHECK(colorAt(draw()) == looks(blue));
    const std::uint64_t withTwo = engine.renderer().statistics().liveBytes;
    for (int i = 0; i < 8; ++i) addRotation();
    CHECK(colorAt(draw()) == looks(green));
    CHECK(engine.renderer().statistics().liveBytes == withTwo);
}

TEST_CASE_METHOD(Passes, "What a pass keeps is there in the next frame of that view alone") {
    const ScreenShader first = showing("vec4(0.2, 0.0, 0.0, 1.0)"),
                       more = showing("readSource(vUv) + vec4(0.2, 0.0, 0.0, 0.0)");
    add(
        PassPoint::BeforeScene, "count", [](PassPlan& plan) { plan.keeps(own, {TextureFormat::Rgba8}); },
        [&](PassContext& context) {
            const std::optional<PassTexture> before = context.previous(own);
            context.fill(context.output(own), before ? more : first, {{"source", before.value_or(PassTexture())}});
        });
    show(showing("texture(own, vUv)", "uniform sampler2D own;"), {own});
    RenderView one, another;
    const auto countIn = [&](RenderView& view) {
        return std::lround(5 * colorAt(engine.renderImage(view, scene, camera, settings)).r);
    };
    CHECK(countIn(one) == 1);
    CHECK(countIn(one) == 2);
    CHECK(countIn(another) == 1);
    CHECK(countIn(one) == 3);
    one.forgetHistory();
    CHECK(countIn(one) == 1);
    settings.width = 32;
    CHECK(countIn(another) == 1);
}

TEST_CASE_METHOD(Passes, "A pass draws the scene with its own fragment code, blending and state") {
    const auto holed = unlit({0.25, 0, 0, 1});
    holed->setAlphaMode(AlphaMode::Mask)
        .setTexture("baseColorMap", {image(2, {glm::u8vec4(255), glm::u8vec4(0)}), {.magnify = Filter::Nearest}});
    for (int i = 0; i < 3; ++i) scene.add({square(2), holed}, {.transform = at(0, 0, i)});
    const auto code = shader("layers", "uniform float extra; out vec4 sum;\nvoid main() { sum = "
                                       "evaluateSurface().baseColor + vec4(0.0, extra, 0.0, 0.0); }");
    std::vector<int> framesCounted;
    add(
        PassPoint::AfterToneMapping, "overdraw", [](PassPlan& plan) { plan.creates(FrameTexture::color, {}); },
        [&](PassContext& context) {
            framesCounted.push_back(++context.viewState<int>());
            context.begin({.colors = {context.output(FrameTexture::color)}, .clearColor = glm::vec4(0)});
            context.setUniform({"extra", 0.1});
            DrawPass pass = context.scenePass(DrawPass::Kind::Color);
            pass.fragment = code;
            pass.blend = BlendMode::Add;
            context.drawScene(pass);
        });
    CHECK(colorAt(draw(), -0.5) == looks({0.75, 0.3, 0}));
    CHECK(colorAt(draw(), 0.5) == looks(black));
    RenderView second;
    engine.render(second, scene, camera, settings);
    CHECK(framesCounted == std::vector{1, 2, 1});
}

TEST_CASE_METHOD(Passes, "A pass can feed the shading of lit surfaces") {
    const auto code =
        shader("stained", "#ifdef STAINED\nuniform sampler2D own;\n#endif\nvoid surface(inout Surface s) {\n"
                          "#ifdef STAINED\ns.emissive = texture(own, s.uv).rgb;\n#endif\n}");
    scene.add({square(2), std::make_shared<Material>(std::make_shared<Effect>(EffectDescription{"stained", code}))});
    CHECK(colorAt(draw()) == looks(black));
    add(
        PassPoint::BeforeScene, "stain",
        [](PassPlan& plan) {
            plan.creates(own, {});
            plan.feedsShading();
        },
        [](PassContext& context) {
            context.fill(context.output(own), showing("vec4(0.0, 0.0, 1.0, 1.0)"));
            context.defineForShading("STAINED");
        });
    CHECK(colorAt(draw()) == looks(blue));
}

TEST_CASE_METHOD(Passes, "A pass's mistake is an error that names it, and the next frame is right") {
    scene.add({square(), unlit({red, 1})});
    const auto always = [](PassPlan& plan) { plan.runsAlways(); };
    std::string_view word;
    SECTION("a texture that is not there yet") {
        add(PassPoint::BeforeScene, "hasty", [](PassPlan& plan) { plan.reads(FrameTexture::color); }, {});
        word = "\"hasty\" needs the texture \"colorTexture\", which no pass before it creates; there are: prepassDepth";
    }
    SECTION("an input that was not declared") {
        add(PassPoint::AfterScene, "nosy", always,
            [](PassContext& context) { static_cast<void>(context.input(FrameTexture::depth)); });
        word = "\"nosy\" has not declared that it reads";
    }
    SECTION("an output that was not declared") {
        add(PassPoint::AfterScene, "bold", always,
            [](PassContext& context) { static_cast<void>(context.output(FrameTexture::depth)); });
        word = "\"bold\" has not declared that it writes";
    }
    SECTION("a frame within a frame") {
        add(PassPoint::AfterScene, "nested", always, [&](PassContext&) { engine.render(scene, camera); });
        word = "cannot start another frame";
    }
    SECTION("a picture of the wrong size") {
        add(
            PassPoint::AfterToneMapping, "small",
            [](PassPlan& plan) { plan.creates(FrameTexture::color, {.size = {2, 2}}); }, [](PassContext&) {});
        word = "64x64";
    }
    SECTION("no pass at all") {
        settings.customPasses.emplace_back();
        word = "null";
    }
    checkError([&] { return draw(); }, ErrorCode::InvalidArgument, {word});
    settings.customPasses.clear();
    CHECK(colorAt(draw()) == looks(red));
}

} // namespace
} // namespace sheaf::test
