#include "support/rigs.hpp"

#include <glm/gtc/quaternion.hpp>

#include <random>

namespace sheaf::test {
namespace {

struct DataStudio : Studio {
    DataStudio() { settings.outputs = {ColorOutput::Srgb, true, true, true, true, true}; }

    Capture capture() { return engine.capture(scene, camera, settings); }
    /// The position in a capture's arrays of a place that runs from -1 to 1, with Y up.
    [[nodiscard]] std::size_t pixel(double x = 0, double y = 0) const {
        return static_cast<std::size_t>((1 - y) / 2 * settings.height) * settings.width +
               static_cast<std::size_t>((1 + x) / 2 * settings.width);
    }
};

TEST_CASE_METHOD(DataStudio,
                 "The depth of a plane and a sphere is right to 0.01%, from 1 cm to 10 km, far from the origin") {
    const double distance = GENERATE(0.01, 1.0, 10'000.0);
    const glm::dvec3 eye = glm::dvec3(8000, 100, -6000) * GENERATE(0.0, 1.0),
                     center = eye + glm::dvec3(0, 0, -distance);
    const glm::vec3 scale(static_cast<float>(distance)), facing = glm::normalize(glm::vec3(0.3, 0.2, 1));
    camera = Camera::lookingAt(eye, center);
    // The smoothing of the colour must not reach the data.
    settings.antiAliasing = AntiAliasing::Msaa;
    settings.supersampling = 2;
    const NodeId ball =
        scene.add({mesh(makeSphere(0.2f, 512))}, {.transform = Pose{.position = center, .scale = scale}});
    const NodeId wall = scene.add({mesh(makePlane({facing, -0.3f, glm::vec2(4)}))},
                                  {.transform = Pose{.position = center, .scale = scale}});
    scene.add({square(1e5)}, {.transform = Transform::at(eye - glm::dvec3(0, 0, 30'000))});
    const Capture data = capture();

    // Only the depth makes up for the rounding of vertices. The ball's normal turns a tenth in a pixel near its rim.
    const double normalError = engine.renderer().capabilities().subpixelBits >= 8 ? 2e-3 : 2e-2;
    int wrong = 0, onBall = 0;
    for (int i = 0; i < 64 * 64; ++i) {
        const glm::dvec3 ray = camera.ray({i % 64, i / 64}, {64, 64}).direction;
        const double aside = std::sqrt(1 - ray.z * ray.z);
        if (std::abs(aside - 0.2) < 0.01) continue;
        const bool isBall = aside < 0.2;
        const double along =
            isBall ? -ray.z - std::sqrt(0.04 - aside * aside) : (-0.3 - facing.z) / glm::dot(ray, glm::dvec3(facing));
        const glm::vec3 normal = isBall ? glm::vec3((ray * along + glm::dvec3(0, 0, 1)) / 0.2) : facing;
        onBall += isBall;
        wrong += std::abs(data.depth[i] / (along * -ray.z * distance) - 1) > 1e-4 ||
                 glm::distance(data.normals[i], normal) > normalError || data.ids[i] != (isBall ? ball : wall).index;
    }
    CHECK(wrong == 0);
    CHECK(onBall > 800);
}

TEST_CASE_METHOD(DataStudio, "A point lands where the pinhole formula puts it, to 0.1 pixel") {
    const Intrinsics pinhole{410, 390, 171.3, 108.6, 320, 240};
    const glm::dmat3 rotation = glm::mat3_cast(glm::angleAxis(0.7, glm::normalize(glm::dvec3(1, 2, 3))));
    const glm::dvec3 shift(0.4, -0.2, 3), inCamera(0.31, -0.17, 2), point = (inCamera - shift) * rotation;
    glm::dmat4 pose(rotation);
    pose[3] = {shift, 1};
    camera = Camera::fromOpenCv(pinhole, pose);
    settings.width = 320;
    settings.height = 240;
    // A disc that faces the camera squarely, so that the mean of its pixels is its centre.
    const glm::mat3 lyingFlat(1, 0, 0, 0, 0, 1, 0, -1, 0);
    scene.add({mesh(makeCylinder(0.2f, 1e-4f, 256))}, {.transform = {camera.transform.basis * lyingFlat, point}});

    const Capture data = capture();
    glm::dvec3 sum(0);
    for (int i = 0; i < 320 * 240; ++i)
        if (data.ids[i] != 0) sum += glm::dvec3(i % 320, i / 320, 1);
    const glm::dvec2 expected(410 * 0.31 / 2 + 171.3, 390 * -0.17 / 2 + 108.6);
    CHECK(glm::dvec2(sum) / sum.z == Near(expected, 0.1));
    CHECK(camera.ray(expected, {320, 240}).direction == Near(glm::normalize(inCamera) * rotation));
    CHECK(camera.intrinsics({320, 240}).cy == Approx(108.6));
    CHECK(camera.worldToOpenCv()[3] == Near(pose[3]));
}

TEST_CASE_METHOD(DataStudio, "100,000 objects keep their ids and 32-bit labels") {
    settings = {.width = 400, .height = 250, .outputs = {.color = ColorOutput::None, .ids = true, .labels = true}};
    camera.lens.height = 250;
    const ObjectId tile = scene.addObject({"", {{square(0.8f)}}});
    std::vector<std::uint32_t> ids, labels;
    for (int y = 0; y < 250; ++y) {
        const NodeId row = scene.addEmpty();
        scene.setStyle(row, {.label = 0xFFFFFFFFU - y * 0x01010101U / 2});
        for (int x = 0; x < 400; ++x) {
            ids.push_back(scene.add(tile, {.parent = row, .transform = at(x - 199.5, 124.5 - y)}).index);
            labels.push_back(*scene.style(row).label);
        }
    }
    const Capture data = capture();
    CHECK((data.ids == ids));
    CHECK((data.labels == labels));
    CHECK_FALSE(data.color);
    CHECK(data.depth.empty());
    CHECK(findRegions(data.labels, 400).back().max == glm::ivec2(399, 0));
}

TEST_CASE_METHOD(DataStudio, "Data counts glass and what is mostly opaque, and not cut-outs or a shadow catcher") {
    const NodeId wall = scene.add({square(2)});
    const auto material = matte();
    const NodeId pane = scene.add({square(), material}, {.transform = at(0, 0, 1)});
    scene.add({square(), std::make_shared<Material>(Effect::shadowCatcher())}, {.transform = at(0, 0, 2)});
    const auto seen = [&] { return scene.nodeWithId(capture().ids[pixel()]); };
    material->set("baseColor", glm::vec4(white, 0.4)).setAlphaMode(AlphaMode::Blend);
    CHECK(seen() == wall);
    material->set("baseColor", glm::vec4(white, 0.6));
    CHECK(seen() == pane);
    material->setAlphaMode(AlphaMode::Mask, 0.7f);
    CHECK(seen() == wall);
    material->setAlphaMode(AlphaMode::Opaque).set("transmission", 1);
    CHECK(seen() == pane);
    CHECK(capture().depth[pixel()] == Approx(9));
}

TEST_CASE_METHOD(DataStudio, "Motion is in pixels, from nodes, bones and the camera") {
    const NodeId box = scene.add({square(0.3f)}, {.transform = at(-0.6, -0.6)});
    const PlaybackId bend = scene.play(scene.add(bendingArm(nullptr)));
    CHECK(capture().motion[pixel(-0.6, -0.6)] == glm::vec2(0));

    scene.setPosition(box, {-0.35, -0.475, 0});
    scene.seek(bend, 1);
    const Capture moved = capture();
    CHECK(moved.motion[pixel(-0.35, -0.475)] == Near(glm::vec2(8, -4), 0.01));
    // The centre of this pixel is (0.5, 15.5) pixels from the elbow, and was at (15.5, -0.5).
    CHECK(moved.motion[pixel(0, 0.5)] == Near(glm::vec2(-15, -16), 0.01));
    CHECK(moved.motion[pixel(-0.5)] == glm::vec2(0));

    camera.transform.translation.x += 0.125;
    const Capture panned = capture();
    CHECK(panned.motion[pixel(-0.475, -0.475)] == Near(glm::vec2(-4, 0), 0.01));
    CHECK(panned.motion[pixel(-0.125, 0.5)] == Near(glm::vec2(-4, 0), 0.01));
}

TEST_CASE_METHOD(DataStudio, "Motion blur smears a node over the way that it moves, unless its flag is off") {
    settings = plainSettings();
    settings.motionBlur = 1;
    const NodeId blurred = scene.add({square(0.75f), unlit({white, 1})}, {.transform = at(-0.5, 0.5)});
    const NodeId sharp =
        scene.add({square(0.75f), unlit({white, 1})}, {.transform = at(-0.5, -0.5), .flags = {.motionBlur = false}});
    CHECK(colorAt(draw(), -0.15, 0.5) == white);
    scene.setPosition(blurred, {0, 0.5, 0});
    scene.setPosition(sharp, {0, -0.5, 0});
    const Image picture = draw();
    for (const double x : {-0.5, -0.25, 0.0, 0.375, 0.5, 0.75})
        CHECK(colorAt(picture, x, 0.5).r ==
              Approx(std::clamp((0.625 - std::abs(x + 1.0 / 64)) * 2, 0.0, 1.0)).margin(0.08));
    CHECK(colorAt(picture, 0.36, -0.5) == white);
    CHECK(colorAt(picture, 0.39, -0.5) == black);
}

TEST_CASE_METHOD(DataStudio, "Linear colour keeps light above 1, with straight alpha") {
    scene.add({square(), unlit({40, 2, 0.01, 0.5})});
    settings = {.width = 8,
                .height = 8,
                .background = Background::transparent(),
                .exposure = 2,
                .outputs = {ColorOutput::Linear}};
    CHECK(capture().color->pixel(4, 4) == Near(glm::vec4(80, 4, 0.02, 0.5), 1e-3));
    CHECK(engine.readImage().pixel(4, 4) == Near(glm::vec4(80, 4, 0.02, 0.5), 1e-3));
}

TEST_CASE_METHOD(DataStudio, "Captures that are read later keep their own frames") {
    const NodeId node = scene.add({square(), unlit({green, 1})}, {.transform = at(0, 0.5)});
    std::vector<PendingCapture> pending;
    for (int frame = 0; frame < 8; ++frame) {
        scene.setPosition(node, {0, 0.5, frame});
        engine.render(scene, camera, settings);
        pending.push_back(engine.startCapture());
    }
    engine.renderer().finish();
    for (int frame = 0; frame < 8; ++frame) {
#ifndef __EMSCRIPTEN__ // A browser tells of finished work only between events.
        CHECK(pending[frame].isReady());
#endif
        CHECK(pending[frame].get().depth[pixel(0, 0.5)] == Approx(10 - frame));
    }
    CHECK(countDifferent(*pending.back().get().color, engine.readImage()) == 0);
    engine = makeEngine();
    checkError([&] { return pending[0].get(); }, ErrorCode::StaleHandle);
}

TEST_CASE_METHOD(DataStudio, "A pick, a ray and the data outputs agree") {
    std::mt19937 random(4);
    const auto between = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    const ObjectId pair = scene.addObject({"", {{mesh(makeBox(glm::vec3(0.3f)))}, {mesh(makeCone(0.12f, 0.9f, 8))}}});
    for (int i = 0; i < 30; ++i)
        scene.add(pair, {.transform = Pose{{between(-1, 1), between(-1, 1), between(-1, 1)},
                                           glm::quat(glm::vec3(between(0, 6), between(0, 6), 0)),
                                           {i % 3 == 0 ? -1 : 1, 1, 2}}});
    if (GENERATE(false, true)) camera = Camera::lookingAt({1, 2, 3}, {0, 0, 0});
    const Capture data = capture();

    int hits = 0, cones = 0;
    for (int i = 0; i < 150; ++i) {
        const glm::ivec2 place(random() % 64, random() % 64);
        CAPTURE(place);
        const auto picked = engine.pick(scene, camera, place, settings);
        const auto cast = scene.raycast(camera.ray(place, {64, 64}));
        REQUIRE(picked.has_value() == cast.has_value());
        CHECK((picked ? picked->node.index : 0) == data.ids[place.y * 64 + place.x]);
        if (!picked) continue;
        ++hits;
        cones += picked->part == 1;
        CHECK(picked->node == cast->node);
        CHECK(picked->part == cast->part);
        CHECK(picked->position == Near(cast->position, 2e-3));
        CHECK(picked->distance == Approx(cast->distance).margin(2e-3));
        CHECK(glm::dot(picked->normal, cast->normal) > 0.99);
    }
    CHECK(hits > 40);
    CHECK(cones > 3);
    CHECK_FALSE(engine.pick(scene, camera, {64, 0}, settings));
    CHECK(countDifferent(*data.color, engine.readImage()) == 0);
}

} // namespace
} // namespace sheaf::test
