#include "support/passes.hpp"
#include "support/traced_stage.hpp"

namespace sheaf::test {
namespace {

/// A room with a box and a lamp.
struct LampStudio : TracedStudio {
    LampStudio() {
        addRoom(matte(glm::vec3(0.6f)));
        settings.refinement.samples = 16;
    }

    /// As a moving picture's next frame.
    Image next() {
        RenderSettings moving = settings;
        moving.refinement.finishes = false;
        engine.render(view, scene, camera, moving);
        return view.readImage();
    }

    RenderView view;
    NodeId box = addBox({-1, -2, -1}, {0, -1, 0}, matte(red));
    NodeId lamp = scene.add(Light{LightType::Point, white, 1.5f}, {.transform = at(0.5, 1, 0)});
};

TEST_CASE_METHOD(LampStudio, "A still is the same every time, whatever was drawn before") {
    settings.quality = GENERATE(Quality::High, Quality::Best);
    const Image first = draw();
    const Camera kept = std::exchange(camera, Camera::lookingAt({1, 1, 1}, {0, 0, 0}));
    static_cast<void>(draw());
    camera = kept;
    CHECK(countDifferent(first, draw()) == 0);
}

TEST_CASE_METHOD(LampStudio, "A still reports its progress, and can be cancelled or cut short") {
    const glm::vec3 finished = ColorRange(draw()).mean;
    std::vector<float> heard;
    float cancelAt = 2;
    settings.refinement.onProgress = [&](float done) {
        heard.push_back(done);
        return done < cancelAt;
    };
    SECTION("to the end") {
        static_cast<void>(engine.renderImage(view, scene, camera, settings));
        CHECK(heard.size() == 16);
        CHECK(std::ranges::is_sorted(heard));
        CHECK(heard.back() == 1);
        CHECK(view.progress() == 1);
        return;
    }
    SECTION("cancelled") {
        cancelAt = 0;
    }
    SECTION("out of time") {
        settings.refinement.seconds = 1e-9;
    }
    CHECK(ColorRange(engine.renderImage(view, scene, camera, settings)).mean == looks(finished, 0.03));
    CHECK(heard.size() == 1);
    CHECK(view.progress() < 0.2f);
}

TEST_CASE_METHOD(LampStudio, "The best picture refines frame by frame, rests, and starts again after a change") {
    const glm::vec3 finished = ColorRange(draw()).mean;
    int frames = 0;
    for (; view.progress() < 1 && frames < 100; ++frames) static_cast<void>(next());
    CHECK(frames == 4);
    const Image refined = view.readImage();
    CHECK(ColorRange(refined).mean == looks(finished));
    CHECK(countDifferent(refined, next()) == 0);
    CHECK(view.progress() == 1);

    scene.setPosition(box, {1, -1.5, -1});
    CHECK(countDifferent(refined, next(), 20) > 10);
    CHECK(view.progress() == 0.25f);

    const auto sky = image(1, {glm::u8vec4(255)});
    settings.environment = {.map = sky};
    for (int frame = 0; frame < 2; ++frame) static_cast<void>(next());
    CHECK(view.progress() == 0.5f);
    sky->setPixels(image(1, {glm::u8vec4(9)})->pixels());
    static_cast<void>(next());
    CHECK(view.progress() == 0.25f);
}

TEST_CASE_METHOD(LampStudio, "A refined picture follows a global uniform, the shadows' settings and the passes") {
    const auto effect = std::make_shared<Effect>(EffectDescription{.name = "sign", .surface = shader("sign.glsl", R"(
        uniform vec3 signLight;
        void surface(inout Surface s) {
            s.baseColor.rgb = vec3(0.0);
            s.specular = 0.0;
            s.emissive = signLight;
        })")});
    addSheet({0, 0, 1}, {0, 0, 1}, 1, std::make_shared<Material>(effect));
    settings.refinement.samples = 8;
    const auto refineWith = [&](const glm::vec3& light) {
        for (int frame = 0; frame < 3; ++frame) {
            engine.renderer().setGlobal("signLight", light);
            static_cast<void>(next());
        }
        CHECK(view.progress() == 1);
        return colorAt(view.readImage());
    };
    CHECK(refineWith(red) == looks(red));
    CHECK(refineWith(green) == looks(green));

    SECTION("shadows") {
        settings.shadows.distance = 3;
    }
    SECTION("passes") {
        const auto idle = makePass("idle", [](PassPlan&) {}, [](PassContext&) {});
        settings.customPasses.push_back({PassPoint::AfterScene, idle});
    }
    static_cast<void>(next());
    CHECK(view.progress() == 0.5f);
}

TEST_CASE_METHOD(LampStudio, "A moving picture follows its lights within a budget, and does not flicker at rest") {
    settings.quality = Quality::High;
    settings.tracing.pathsPerFrame = 24 * 24 / 4;
    const glm::vec3 lit = ColorRange(draw()).mean;
    for (int frame = 0; frame < 8; ++frame) static_cast<void>(next());
    CHECK(ColorRange(view.readImage()).mean == looks(lit, 0.02));

    scene.setObject(scene.objectOf(lamp), Light{LightType::Point, white, 0});
    for (int frame = 0; frame < 4; ++frame) static_cast<void>(next());
    CHECK(ColorRange(view.readImage()).mean == looks(black, 0.01));

    scene.setObject(scene.objectOf(lamp), Light{LightType::Point, white, 1.5f});
    engine.settle(scene);
    engine.render(view, scene, camera, settings);
    CHECK(view.progress() == 1);
    const Image settled = view.readImage();
    CHECK(countDifferent(settled, draw()) == 0);
    Image last = next();
    for (int frame = 0; frame < 6; ++frame) {
        const Image now = next();
        CHECK(countDifferent(now, last, 3) == 0);
        last.assign(now);
    }
}

TEST_CASE_METHOD(LampStudio, "Refinement leaves data outputs exact") {
    settings.outputs = {.depth = true, .normals = true, .ids = true, .motion = true};
    settings.quality = Quality::Fast;
    const Capture exact = engine.capture(scene, camera, settings);
    settings.quality = Quality::Best;
    settings.refinement.samples = 4;
    settings.depthOfField = {.aperture = 0.3f, .focusDistance = 1};
    const Capture refined = engine.capture(scene, camera, settings);
    CHECK(refined.depth == exact.depth);
    CHECK(refined.normals == exact.normals);
    CHECK(refined.ids == exact.ids);
    CHECK(refined.motion == exact.motion);
}

TEST_CASE_METHOD(TracedStudio, "A lens blurs what is out of focus by its aperture") {
    settings.quality = Quality::Fast;
    settings.antiAliasing = AntiAliasing::Accumulated;
    settings.width = settings.height = 40;
    // The picture spans 2 m at the focus. The lower edge is there, and the upper one twice as far.
    camera = Camera::lookingAt({0, 0, 0}, {0, 0, -1}, {.fovDegrees = 90});
    settings.depthOfField = {.aperture = 1, .focusDistance = 1};
    addSheet({5, -5, -1}, {0, 0, 1}, 10, unlit(glm::vec4(1)));
    addSheet({5, 5, -2}, {0, 0, 1}, 10, unlit(glm::vec4(1)));
    const Image picture = draw();
    CHECK(colorAt(picture, -0.03, -0.6) == looks(black, 0.1));
    CHECK(colorAt(picture, 0.03, -0.6) == looks(white, 0.1));
    // Its blur is a disc 0.5 wide, of which a chord half way out leaves 20%.
    CHECK(colorAt(picture, -0.33, 0.6) == looks(black));
    CHECK(colorAt(picture, -0.125, 0.6) == looks(white * 0.2f, 0.04));
    CHECK(colorAt(picture, 0.125, 0.6) == looks(white * 0.8f, 0.04));
    CHECK(colorAt(picture, 0.33, 0.6) == looks(white));
}

TEST_CASE("Each quality is a set of defaults that single settings override") {
    CHECK(QualityChoices::of({}) == QualityChoices{.bounces = 6, .samples = 32});
    const QualityChoices choices = QualityChoices::of({.quality = Quality::Best,
                                                       .antiAliasing = AntiAliasing::Fxaa,
                                                       .tracing = {.reflections = false},
                                                       .refinement = {.samples = 9}});
    CHECK(choices == QualityChoices{AntiAliasing::Fxaa, ShadowMethod::Traced, true, false, true, 8, 9});
}

} // namespace
} // namespace sheaf::test
