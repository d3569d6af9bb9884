#include "support/film.hpp"
#include "support/rigs.hpp"

namespace sheaf::test {
namespace {

std::shared_ptr<Material> lamp(const glm::vec3& color) {
    auto material = matte(black);
    material->set("emissive", color).set("emissiveStrength", 12);
    return material;
}

/// What anti-aliasing finds hardest: leaves at the top left, a lamp at the top right, and bright wires below.
struct FineDetail : Film {
    static constexpr Rectangle leaves{0, 0, 32, 32}, brightEdges{32, 0, 32, 32}, wires{0, 32, 64, 32};

    FineDetail() {
        const auto foliage = unlit({0.2, 0.8, 0.1, 1});
        foliage->setTexture("baseColorMap", {.image = speckles(16, 55), .sampler = {.mipmaps = MipFilter::None}})
            .setAlphaMode(AlphaMode::Mask);
        addPlane({0.7, 0.7}, foliage, turned(0.3f, -0.5, 0.5));
        addPlane({0.6, 0.6}, lamp({1, 0.3, 0.05}), turned(0.3f, 0.5, 0.5));
        // They are a third of a pixel wide, so most frames miss the level and the upright one altogether.
        for (const Transform& place : {turned(0, -0.5, -0.21), turned(0.05f, -0.5, -0.7), turned(0.7f, 0.3, -0.5),
                                       turned(glm::radians(90.f), 0.8, -0.5)})
            addPlane({0.8, pixel / 3}, lamp(white), place);
    }

    /// The light in the wires' part of the picture, which is the area that they cover.
    static double wireLight(const Image& picture) {
        double sum = 0;
        for (int y = wires.y; y < 64; ++y)
            for (int x = 0; x < 64; ++x) sum += srgbToLinear(glm::vec3(picture.pixel(x, y))).g * picture.pixel(x, y).a;
        return sum;
    }
    static constexpr double wireArea = 4 * 0.8 / pixel / 3;
};

TEST_CASE_METHOD(FineDetail, "A still view settles on the supersampled picture, and then stays", "[temporal]") {
    rests = true;
    settings.background = GENERATE(Background::transparent(), Background::solid({0, 0, 0.3}));
    play(32);
    CHECK(view.progress() == 1);
    const Image settled = after(8), expected = ideal(), aliased = sampled(1);
    for (const Rectangle& area : {leaves, brightEdges, wires})
        CHECK(Difference(settled, expected, area).mean < 0.3 * Difference(aliased, expected, area).mean);
    for (int frame = 0; frame < 3; ++frame) CHECK(countDifferent(after(1), settled, 1) == 0);
}

TEST_CASE_METHOD(FineDetail, "Fine detail holds still while something else moves", "[temporal]") {
    settings.background = Background::transparent();
    play(40);
    for (int frame = 0; frame < 16; ++frame) {
        const Image before = view.readImage(), picture = after(1);
        const Difference flicker(picture, before);
        CHECK(flicker.mean < 0.4);
        CHECK(flicker.worst < 12);
        CHECK(wireLight(picture) == Approx(wireArea).epsilon(0.1));
    }
}

TEST_CASE_METHOD(FineDetail, "Wires keep their light under a moving camera", "[temporal]") {
    settings.background = Background::transparent();
    const double speed = GENERATE(0.07, 0.45);
    afterMoving(12, [&](int frame) {
        const double way = (frame - 12) * speed * pixel;
        camera = Camera::lookingAt({way, way / 2, 2.75}, {way, way / 2, 0});
    });
    // One jittered frame alone has anything from half of it to twice as much.
    for (int frame = 0; frame < 4; ++frame) {
        camera.transform.translation += glm::dvec3(1, 0.5, 0) * (speed * pixel);
        CHECK(wireLight(after(1)) == Approx(wireArea).epsilon(0.25));
    }
}

TEST_CASE_METHOD(FineDetail, "Lamps keep their light, for bloom and for the linear output", "[temporal]") {
    rests = true;
    settings.bloom = 0.3f;
    const Image glowing = after(16);
    settings.antiAliasing = AntiAliasing::Msaa;
    // Between the wires there is nothing but their glow.
    CHECK(colorAt(glowing, -0.5, -0.45).g == Approx(colorAt(draw(), -0.5, -0.45).g).epsilon(0.2));

    settings.antiAliasing = AntiAliasing::Temporal;
    settings.bloom = 0;
    settings.outputs.color = ColorOutput::Linear;
    view.forgetHistory();
    play(16);
    CHECK(glm::vec3(view.startCapture().get().color->pixel(48, 16)) == Near(glm::vec3(12, 3.6, 0.6), 0.02));
}

TEST_CASE_METHOD(FineDetail, "Edges are weighed by the exposure that is metered", "[temporal]") {
    rests = true;
    settings.autoExposure = {.enabled = true, .least = 0.05f, .most = 0.05f};
    const Image picture = after(16), expected = ideal();
    CHECK(Difference(picture, expected, wires).mean < 0.3 * Difference(sampled(1), expected, wires).mean);
}

TEST_CASE_METHOD(Film, "Solid, blended and glass parts leave no trail", "[temporal]") {
    addWall();
    const auto glass = matte({0.9, 0.3, 0.2});
    glass->set("transmission", 1).set("roughness", 0).set("metallic", 0);
    std::vector<NodeId> movers;
    for (const auto& material : {unlit({red, 1}), unlit({red, 0.7}), unlit({red, 0.2}), glass})
        movers.push_back(addPlane({0.5, 0.375}, material));
    // Each ends between columns 40 and 56, in 16 rows of its own.
    const double speed = GENERATE(0.7, 2.6);
    const Image picture = afterMoving(10, [&](int frame) {
        for (int row = 0; row < 4; ++row)
            scene.setPosition(movers[row], {0.5 + (frame - 10) * speed * pixel, 0.75 - 0.5 * row, 0});
    });
    const Image expected = ideal();
    for (int row = 0; row < 4; ++row) {
        CAPTURE(speed, row);
        CHECK(Difference(picture, expected, {31, 16 * row, 7, 16}).mean < 4);
        CHECK(Difference(picture, expected, {42, 16 * row + 4, 12, 8}).mean < 5);
    }
}

TEST_CASE_METHOD(Film, "Skins and morphs carry their pattern with them", "[temporal]") {
    addWall();
    const PlaybackId bending = scene.play(scene.add(bendingArm(unlit({red, 1}))), "bend");
    MeshData shape = makePlane({.normal = {0, 0, 1}, .size = {0.5, 0.5}});
    shape.morphTargets = {{"right", std::vector(4, glm::vec3(1, 0, 0))}};
    const auto pattern = unlit({green, 1});
    pattern->setTexture("baseColorMap", {speckles(5)});
    const NodeId morphed = scene.add({mesh(std::move(shape)), pattern}, {.transform = at(-0.5, -0.5)});
    const Image picture = afterMoving(12, [&](int frame) {
        scene.seek(bending, frame / 12.01);
        scene.setMorphWeights(morphed, std::array{static_cast<float>(frame) / 12});
    });
    const Image expected = ideal();
    // Where the arm has swept, where the square has been, and within the square.
    CHECK(Difference(picture, expected, {38, 4, 22, 22}).mean < 3);
    CHECK(Difference(picture, expected, {8, 40, 30, 16}).mean < 3);
    CHECK(Difference(picture, expected, {42, 42, 12, 12}).mean < 3);
}

TEST_CASE_METHOD(Film, "Shadows and materials are followed, though they have no motion", "[temporal]") {
    const auto wall = matte();
    addWall(wall);
    scene.add(Light{}, {.transform = Pose{.rotation = glm::angleAxis(glm::radians(45.f), glm::vec3(1, 0, 0))}});
    settings.environment.intensity = 0.3f;
    // It is below the picture, and its shadow ends between columns 40 and 56.
    const NodeId caster = addPlane({0.5, 1}, matte());
    const Image picture =
        afterMoving(10, [&](int frame) { scene.setPosition(caster, {0.5 + (frame - 10) * 2.6 * pixel, -2, 1}); });
    const Image expected = ideal();
    REQUIRE(colorAt(expected, 0.5, 0).g < 0.5 * colorAt(expected, 0, 0).g);
    CHECK(Difference(picture, expected, {14, 20, 22, 24}).mean < 5);
    CHECK(Difference(picture, expected, {43, 20, 10, 24}).mean < 5);

    wall->set("baseColor", glm::vec4(0.9, 0.5, 0.7, 1));
    const Image changed = after(3), expectedNow = ideal();
    CHECK(Difference(changed, expectedNow).mean < 0.2 * Difference(expected, expectedNow).mean);
}

TEST_CASE_METHOD(Film, "The sky stays sharp under a turning camera", "[temporal]") {
    settings.environment = {.map = speckles(128)};
    settings.background = Background::sky();
    const double speed = GENERATE(0.3, 3.3);
    const Image picture =
        afterMoving(12, [&](int frame) { camera = Camera::lookingAt({0, 0, 2.75}, {frame * speed * pixel, 0, 0}); });
    CHECK(Difference(picture, ideal()).mean < 2);
}

TEST_CASE_METHOD(FineDetail, "Outlines, data and picking take no part in the jitter", "[temporal]") {
    settings.supersampling = 2;
    settings.motionBlur = 0.5f;
    settings.outputs.ids = settings.outputs.depth = settings.outputs.motion = true;
    // It is the colour of the background, so that only its outline shows.
    const NodeId hidden = addPlane({0.3, 0.2}, unlit({black, 1}), turned(0.3f, -0.5, -0.45));
    scene.setOutlined(hidden, true);
    RenderSettings plain = settings;
    plain.antiAliasing = AntiAliasing::None;
    const Capture expected = engine.capture(scene, camera, plain);
    for (int frame = 0; frame < 4; ++frame) {
        play(1);
        const Capture got = view.startCapture().get();
        CHECK(Difference(*got.color, *expected.color, {8, 41, 16, 11}).worst == 0);
        CHECK(got.ids == expected.ids);
        CHECK(got.depth == expected.depth);
        CHECK(got.motion == expected.motion);
        CHECK(engine.pick(scene, camera, {16, 46}, settings).value().node == hidden);
    }
}

TEST_CASE_METHOD(FineDetail, "Frames go on from a finished still, and start afresh after a cut", "[temporal]") {
    const Image still = engine.renderImage(view, scene, camera, settings);
    CHECK(Difference(after(4), still).mean < 1);

    camera = Camera::lookingAt({0, 0, -10}, {0, 0, 0}, camera.lens);
    view.forgetHistory();
    // From behind there is nothing to see.
    CHECK(countDifferent(after(1), ideal()) == 0);
}

} // namespace
} // namespace sheaf::test
