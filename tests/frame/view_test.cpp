#include "support/stage.hpp"

namespace sheaf::test {
namespace {

std::shared_ptr<Image> blankImage(int side) {
    return std::make_shared<Image>(ImageFormat{side, side}, std::vector<std::byte>(std::size_t{4} * side * side));
}

std::shared_ptr<Image> evenSky(const glm::vec3& light) {
    const std::vector texels(16 * 8, light);
    return std::make_shared<Image>(ImageFormat{16, 8, 3, ChannelType::Float32}, std::as_bytes(std::span(texels)));
}

/// A box under a sun, before a wall.
struct Views : Studio {
    Views() {
        scene.add({square(2), matte()}, {.transform = at(0, 0, -1)});
        scene.add(whiteSun().light, {.transform = Transform::lookingAt({1, 1, 3}, {0, 0, 0})});
    }
    /// What a call hands to the device.
    Statistics costOf(const std::function<void()>& call) {
        engine.renderer().resetStatistics();
        call();
        return engine.renderer().statistics();
    }
    [[nodiscard]] std::uint64_t liveBytes() { return engine.renderer().statistics().liveBytes; }

    NodeId box = scene.add({mesh(makeBox(glm::vec3(0.4f))), matte(red)});
    Camera other = Camera::lookingAt({3, 2, 4}, {0, 0, 0});
};

TEST_CASE_METHOD(Views, "A second view changes no pixel of the first, in which a moving box keeps its blur") {
    const double speed = GENERATE(0.0, 0.2);
    const bool isNamed = GENERATE(false, true);
    settings.motionBlur = 1;
    Engine alone = makeEngine();
    RenderView mirror;
    const auto texture = blankImage(32);
    draw();
    static_cast<void>(alone.renderImage(scene, camera, settings));
    for (int frame = 1; frame <= 3; ++frame) {
        scene.setPosition(box, {speed * frame - 0.4, 0, 0});
        if (isNamed)
            engine.render(mirror, scene, other, settings);
        else
            engine.renderToTexture(scene, other, texture, settings);
        const Image withMirror = draw();
        CHECK(countDifferent(withMirror, alone.renderImage(scene, camera, settings)) == 0);
        // Drawn again with nothing moved, it is sharp.
        if (frame == 3) CHECK((countDifferent(withMirror, draw(), 8) > 50) == (speed > 0));
    }
}

TEST_CASE_METHOD(Studio, "Each view measures motion from its own last frame") {
    MeshData stretching = square(0.5f)->data();
    stretching.morphTargets.push_back({.positions = std::vector(4, glm::vec3(0, 1, 0))});
    const NodeId node = scene.add({mesh(stretching), unlit({white, 1})});
    settings.outputs.motion = true;
    RenderView often, seldom;
    const auto motionIn = [&](RenderView& view) {
        return engine.capture(view, scene, camera, settings).motion[32 * 64 + 32];
    };
    const auto step = [&](float amount) {
        scene.setPosition(node, {amount, 0, 0});
        scene.setMorphWeights(node, std::array{amount});
    };
    step(0);
    CHECK(motionIn(often) == glm::vec2(0));
    CHECK(motionIn(seldom) == glm::vec2(0));
    for (const float amount : {1.f / 32, 2.f / 32, 3.f / 32}) {
        step(amount);
        CHECK(motionIn(often) == Near(glm::vec2(1, -1), 0.01));
    }
    CHECK(motionIn(seldom) == Near(glm::vec2(3, -3), 0.01));

    step(0);
    camera.transform.translation.x = 0.1;
    seldom.forgetHistory();
    CHECK(motionIn(seldom) == glm::vec2(0));
    CHECK(motionIn(often) == Near(glm::vec2(-6.2, 3), 0.01));
}

TEST_CASE_METHOD(Views, "An unlit scene prepares no environment, and disturbs no other scene's") {
    Scene hud;
    hud.add({square(), unlit({green, 1})});
    const RenderSettings usual{.width = 64, .height = 64};
    const auto drawHud = [&] { engine.render(hud, camera, usual); };
    // Its mesh, its material's table and the blocks. The smallest environment is 400 kB.
    CHECK(costOf(drawHud).uploadedBytes < 20'000);

    settings.environment = {.map = evenSky(white)};
    draw();
    // Every frame sends its instances, and any commands of a multi-draw.
    constexpr int perInstance = 80, perCommand = 20;
    for (int frame = 0; frame < 2; ++frame) {
        CHECK(costOf(drawHud).uploadedBytes == perInstance);
        CHECK(costOf([&] { engine.render(scene, camera, settings); }).uploadedBytes <= 2 * (perInstance + perCommand));
    }
}

TEST_CASE_METHOD(Studio, "Several environments stay prepared, each until its image changes or goes") {
    scene.add({square(2), matte()});
    std::vector skies{evenSky(red), evenSky(green), evenSky(blue), std::shared_ptr<Image>()};
    const auto drawUnder = [&](const std::shared_ptr<Image>& sky) {
        settings.environment = {.map = sky};
        return colorAt(draw());
    };
    for (const auto& sky : skies) drawUnder(sky);
    for (int i = 0; i < 3; ++i) {
        CHECK(drawUnder(skies[i]) == looks(std::array{red, green, blue}[i]));
        CHECK(engine.renderer().statistics().uploadedBytes < 1000);
    }
    skies[0]->assign(*evenSky(yellow));
    CHECK(drawUnder(skies[0]) == looks(yellow));

    const std::uint64_t before = engine.renderer().statistics().liveObjects;
    settings.environment = {};
    skies.clear();
    draw();
    CHECK(engine.renderer().statistics().liveObjects == before - 3);
}

TEST_CASE_METHOD(Views, "A mini-map does not make a still view draw its shadows again") {
    RenderSettings map = plainSettings(32);
    RenderView named;
    const auto texture = blankImage(32);
    std::function<void()> drawMap;
    SECTION("without shadows, into the same target") {
        map.shadows.enabled = false;
        drawMap = [&] { engine.render(scene, other, map); };
    }
    SECTION("with its own shadows, into a texture") {
        drawMap = [&] { engine.renderToTexture(scene, other, texture, map); };
    }
    SECTION("with its own shadows, in its own view") {
        drawMap = [&] { engine.render(named, scene, other, map); };
    }
    const auto drawMain = [&] { engine.render(scene, camera, settings); };
    const std::uint64_t withShadows = costOf(drawMain).instances;
    CHECK(withShadows == 4);
    for (int frame = 0; frame < 12; ++frame) {
        drawMap();
        CHECK(costOf(drawMain).instances == 2);
    }
}

TEST_CASE_METHOD(Views, "A view keeps its last picture, and its cost ends with it") {
    settings.antiAliasing = AntiAliasing::Msaa;
    settings.motionBlur = 1;
    const Image first = draw();
    const Statistics before = engine.renderer().statistics();
    {
        RenderView view;
        RenderSettings large = settings;
        large.width = 200;
        const Image own = engine.renderImage(view, scene, other, large);
        CHECK(liveBytes() > before.liveBytes + 200 * 64 * 4);
        CHECK(countDifferent(first, draw()) == 0);
        CHECK(countDifferent(own, view.readImage()) == 0);
        CHECK(countDifferent(own, *view.startCapture().get().color) == 0);
        engine.render(view, scene, other, large);
    }
    CHECK(liveBytes() == before.liveBytes);
    CHECK(engine.renderer().statistics().liveObjects == before.liveObjects);
    checkError([&] { return engine.readImage(); }, ErrorCode::InvalidArgument, {"no picture"});
}

TEST_CASE_METHOD(Views, "Views of one size share the targets that do not outlast a frame") {
    settings.antiAliasing = AntiAliasing::Msaa;
    settings.shadows.enabled = false;
    RenderView first, second;
    const Image own = engine.renderImage(first, scene, camera, settings);
    const std::uint64_t one = liveBytes();
    engine.render(second, scene, other, settings);
    // Its own picture, and its blocks and instances.
    CHECK(liveBytes() - one < 2 * 64 * 64 * 4);
    CHECK(countDifferent(own, first.readImage()) == 0);
}

TEST_CASE_METHOD(Views, "A view can go to another scene or engine, and outlive both") {
    settings.outputs.motion = true;
    RenderView view;
    checkError([&] { return view.readImage(); }, ErrorCode::InvalidArgument, {"no picture"});
    const Image expected = draw();
    {
        Engine passing = makeEngine();
        Scene elsewhere;
        elsewhere.add({square(), matte()});
        passing.render(view, elsewhere, other, settings);
    }
    checkError([&] { return view.readImage(); }, ErrorCode::StaleHandle, {"destroyed"});
    const Capture capture = engine.capture(view, scene, camera, settings);
    CHECK(countDifferent(expected, *capture.color) == 0);
    CHECK(capture.motion[32 * 64 + 32] == glm::vec2(0));
}

TEST_CASE_METHOD(Views, "The views that calls get by themselves take bounded memory, and go with their destination") {
    draw();
    const std::uint64_t one = liveBytes();
    std::vector<std::shared_ptr<Image>> textures(30);
    for (auto& texture : textures) texture = blankImage(4);
    for (int round = 0; round < 3; ++round)
        for (const auto& texture : textures) engine.renderToTexture(scene, camera, texture, settings);
    CHECK(liveBytes() <= 8 * one);

    textures.clear();
    draw();
    draw();
    CHECK(liveBytes() < one + one / 10);
}

TEST_CASE_METHOD(Views, "Hundreds of images that were drawn into go within a few frames, except for those still held") {
    std::vector<std::shared_ptr<Image>> textures(200);
    for (auto& texture : textures) {
        texture = blankImage(4);
        engine.renderToTexture(Scene(), camera, texture, settings);
    }
    const std::vector<std::weak_ptr<Image>> watched(textures.begin(), textures.end());
    textures.resize(70);
    for (int frame = 0; frame < 5; ++frame) draw();
    CHECK(std::ranges::count_if(watched, &std::weak_ptr<Image>::expired) == 130);
    // The engine has its share of the others, and so their pictures.
    CHECK(std::ranges::all_of(textures, [](const auto& texture) { return texture.use_count() == 2; }));
}

} // namespace
} // namespace sheaf::test
