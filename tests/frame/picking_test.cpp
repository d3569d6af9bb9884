#include "support/rigs.hpp"

#include <glm/gtc/quaternion.hpp>

#include <random>

namespace sheaf::test {
namespace {

/// With the flat camera, a pixel is 1/32 wide.
struct PickingStudio : Studio {
    std::optional<Hit> pick(const glm::ivec2& pixel, const PickOptions& options = {}) {
        return engine.pick(scene, camera, pixel, settings, options);
    }
    std::vector<NodeId> select(const glm::ivec2& from, const glm::ivec2& to, BoxRule rule) {
        return engine.select(scene, camera, {from, to, rule}, settings);
    }
    /// Where the flat camera sees the centre of a pixel.
    static glm::vec3 under(double column, double row, double z = 0) {
        return {(column + 0.5) / 32 - 1, 1 - (row + 0.5) / 32, z};
    }
    double any() { return std::uniform_real_distribution(-1.0, 1.0)(random); }

    std::mt19937 random{3};
};

using Selected = std::vector<NodeId>;

TEST_CASE_METHOD(PickingStudio, "A pick gives the triangle in the whole mesh, its barycentrics and its UV") {
    // The second and third triangles lie back to back.
    const auto sheet = mesh({.positions = {under(0, 40), under(40, 40), under(0, 0), under(40, 0)},
                             .uvs = {{{{0, 0}, {1, 0}, {0, 2}, {1, 2}}}},
                             .indices = {0, 1, 2, 3, 1, 2, 3, 2, 1}});
    scene.add({.mesh = sheet, .material = unlit(glm::vec4(1)), .firstIndex = 3});
    const MeshPoint point = pick({30, 20}).value().primitive.value();
    CHECK(point.kind == Primitive::Triangles);
    CHECK(point.index == 2);
    CHECK(point.vertices == glm::uvec3(3, 2, 1));
    CHECK(point.barycentrics == Near(glm::vec3(0.25, 0.25, 0.5)));
    CHECK(point.uv == Near(glm::vec2(0.75, 1)));
}

TEST_CASE_METHOD(PickingStudio, "Picks and rays find the same places on the same triangles") {
    const glm::dvec3 site = GENERATE(0.0, 5e6) * glm::dvec3(1, 0, 1);
    // Large enough to be searched without a hierarchy at first, and to be drawn in another order.
    const auto ball = mesh(makeSphere(0.6f, 72));
    REQUIRE(ball->data().indices.size() / 3 > 4096);
    for (int i = 0; i < 3; ++i)
        scene.add({ball}, {.transform = Pose{site + glm::dvec3(i - 1, 0.3 * any(), any()),
                                             glm::quat(glm::vec3(3 * any(), 3 * any(), 0)),
                                             {i == 1 ? -1 : 1, 1, 1.5}}});
    scene.add({mesh(makePlane({.size = {2000, 2000}}))}, {.transform = Transform::at(site - glm::dvec3(0, 0.5, 0))});
    camera = Camera::lookingAt(site + glm::dvec3(1, 1.5, 3), site);
    camera.lens.projection = site.x == 0 ? Projection::Perspective : Projection::Orthographic;
    engine.settle(scene);

    int onBalls = 0, onNeighbours = 0;
    for (int i = 0; i < 40; ++i) {
        const glm::ivec2 pixel(random() % 64, 12 + random() % 40);
        CAPTURE(pixel);
        const Hit picked = pick(pixel).value();
        const MeshPoint point = picked.primitive.value();
        const Hit cast = scene.raycast(camera.ray(pixel, {64, 64})).value();
        REQUIRE(picked.node == cast.node);
        CHECK(picked.position == Near(cast.position, 2e-3));
        onBalls += picked.position.y > -0.49;
        if (point.index == cast.primitive->index)
            CHECK(point.barycentrics == Near(cast.primitive->barycentrics, 0.03));
        else
            ++onNeighbours;
    }
    CHECK(onBalls > 15);
    // The device rounds corners, so at an edge it may draw the other triangle.
    CHECK(onNeighbours <= 2);
}

TEST_CASE_METHOD(PickingStudio, "A pick within a radius finds the nearest line or point") {
    const auto material = unlit(glm::vec4(1));
    material->set("lineWidth", GENERATE(1, 3)).set("pointSize", 1);
    const NodeId lines =
        scene.add({mesh({.positions = {under(4, 10), under(44, 10, -2), under(4, 30), under(44, 30, 2)},
                         .indices = {0, 1, 2, 3},
                         .primitive = Primitive::Lines}),
                   material});
    const NodeId points = scene.add({mesh({.positions = {under(50, 50), under(14, 40, 1), under(20, 50)},
                                           .indices = {2, 0, 1},
                                           .primitive = Primitive::Points}),
                                     material});
    CHECK_FALSE(pick({14, 34}));
    CHECK_FALSE(pick({14, 34}, {.radius = 2.9f}));

    const Hit onLine = pick({14, 34}, {.radius = 8}).value();
    CHECK(onLine.node == lines);
    CHECK(onLine.primitive.value().kind == Primitive::Lines);
    CHECK(onLine.primitive->index == 1);
    CHECK(onLine.primitive->barycentrics == Near(glm::vec3(0.75, 0.25, 0), 0.02));
    CHECK(onLine.position == Near(glm::dvec3(under(14, 30, 0.5)), 0.04));

    const Hit onPoint = pick({14, 37}, {.radius = 8}).value();
    CHECK(onPoint.node == points);
    CHECK(onPoint.primitive.value().kind == Primitive::Points);
    CHECK(onPoint.primitive->index == 2);
    CHECK(onPoint.primitive->vertices == glm::uvec3(1));
    CHECK(onPoint.position == Near(glm::dvec3(under(14, 40, 1)), 1e-6));
    // The radius is a circle's.
    CHECK_FALSE(pick({54, 54}, {.radius = 5}));
    CHECK(pick({54, 54}, {.radius = 6}).value().primitive.value().index == 1);

    const NodeId wall = scene.add({square(2), material}, {.transform = at(0, 0, -3)});
    CHECK(pick({14, 34}, {.radius = 8}).value().node == wall);
    CHECK(pick({14, 34}, {.radius = 5, .prefersPointsAndLines = true}).value().node == lines);
    CHECK(pick({14, 34}, {.radius = 8, .prefersPointsAndLines = true}).value().node == points);
    CHECK(pick({63, 0}, {.radius = 256}).value().node == wall);
    for (const float radius : {-1.f, 257.f, NAN})
        checkError([&] { return pick({0, 0}, {radius}); }, ErrorCode::InvalidArgument, {"radius"});
}

TEST_CASE_METHOD(PickingStudio, "Picks and selections follow bones and billboards") {
    const NodeId model = scene.add(bendingArm(unlit(glm::vec4(1))));
    scene.seek(scene.play(model, "bend", {.loop = false}), 1);
    const Hit onArm = pick({31, 10}).value();
    CHECK(onArm.primitive.value().index >= 2);
    CHECK(onArm.position == Near(glm::dvec3(under(31, 10))));
    CHECK(select({28, 8}, {34, 12}, BoxRule::Touching) == Selected{onArm.node});
    CHECK(select({50, 28}, {56, 34}, BoxRule::Touching).empty());

    const auto sign = unlit(glm::vec4(1));
    sign->set("billboard", 1);
    const NodeId board =
        scene.add({square(0.5f), sign}, {.transform = Pose{under(48, 48), glm::angleAxis(1.5f, glm::vec3(0, 1, 0))}});
    CHECK(pick({52, 44}).value().primitive.value().uv == Near(glm::vec2(0.75, 0.75)));
    CHECK(select({54, 46}, {55, 47}, BoxRule::Touching) == Selected{board});
}

TEST_CASE_METHOD(PickingStudio, "A pick on a cap has its part, a place and a normal, but no triangle") {
    settings.sectionPlanes = {{.point = {0, 0, 0}, .normal = {0, 0, 1}}};
    const NodeId box = scene.add({mesh(makeBox()), unlit(glm::vec4(1))});
    const Hit hit = pick({30, 30}).value();
    CHECK(hit.node == box);
    CHECK(hit.position == Near(glm::dvec3(under(30, 30))));
    CHECK(hit.normal == Near(glm::vec3(0, 0, 1)));
    CHECK_FALSE(hit.primitive);
    CHECK(select({28, 28}, {34, 34}, BoxRule::Visible) == Selected{box});
    CHECK(select({28, 28}, {34, 34}, BoxRule::Touching) == Selected{box});
    settings.sectionPlanes[0].point.z = 0.6;
    CHECK(pick({30, 30}).value().primitive);
}

TEST_CASE_METHOD(Stage, "Without a scene, picks tell apart instances that have one identity") {
    const PartId part = manager.addPart({square(), unlit(glm::vec4(1))});
    manager.addInstance(part, at(0, 0, -0.01));
    manager.addInstance(part, at(0.25, 0, 0));
    manager.addInstance(part, at(-0.25, 0, -0.02));
    manager.addInstance(part, at(0, 0.9, -1), {.identity = {7, 8, 9}});
    CHECK(frames.pick(manager, camera, {31, 31}, settings).value().primitive.value().uv ==
          Near(glm::vec2(0.25 - 1. / 64, 0.5 + 1. / 64)));
    CHECK(frames.select(manager, camera, {{0, 0}, {63, 63}}, settings) == std::vector<Identity>{{}, {7, 8, 9}});
    CHECK(frames.select(manager, camera, {{0, 0}, {63, 8}, BoxRule::Touching}, settings) ==
          std::vector<Identity>{{7, 8, 9}});
}

TEST_CASE_METHOD(PickingStudio, "A box selects what is visible, what touches it, or what is wholly inside") {
    const auto triangle = [&](const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
        return MeshPart{mesh({.positions = {a, b, c}, .indices = {0, 1, 2}}), unlit(glm::vec4(1))};
    };
    const MeshPart small = triangle(under(22, 28), under(28, 28), under(22, 22));
    // It covers the box, and has no corner in it.
    const NodeId front = scene.add(triangle(under(10, 50, 1), under(90, 50, 1), under(10, -30, 1)));
    const NodeId hidden = scene.add(small);
    const NodeId pair =
        scene.add(scene.addObject({"", {small, triangle(under(22, 62), under(28, 62), under(22, 58))}}));
    // Its bounds take in the box, but it only passes by a corner.
    scene.add(triangle(under(0, 38), under(38, 0), under(0, 0)));
    // Behind the camera.
    scene.add(small, {.transform = at(0, 0, 11)});

    const glm::ivec2 from(30, 20), to(20, 30);
    CHECK(select(from, to, BoxRule::Visible) == Selected{front});
    CHECK(select(from, to, BoxRule::Touching) == Selected{front, hidden, pair});
    CHECK(select(from, to, BoxRule::Inside) == Selected{hidden});
    CHECK(select({23, 20}, {30, 30}, BoxRule::Inside).empty());
    CHECK(select({-9, -9}, {-1, -1}, BoxRule::Visible).empty());

    scene.setLayers(front, 2);
    camera.layers = 1;
    scene.setPosition(hidden, {0, 0, 0.5});
    CHECK(select(from, to, BoxRule::Visible) == Selected{hidden});
    CHECK(select(from, to, BoxRule::Touching) == Selected{hidden, pair});

    // What is cut away is neither inside nor outside.
    settings.sectionPlanes = {{under(0, 25), {0, -1, 0}}};
    CHECK(select({20, 20}, {30, 25}, BoxRule::Inside) == Selected{hidden, pair});
    CHECK(select({20, 26}, {30, 30}, BoxRule::Touching).empty());
    CHECK(select({20, 26}, {30, 30}, BoxRule::Visible).empty());
    checkError([&] { return select(from, to, BoxRule{7}); }, ErrorCode::InvalidArgument, {"rule"}); // NOLINT
}

TEST_CASE_METHOD(PickingStudio, "Selections agree with the picture's ids and with projected vertices") {
    // Wider than one piece of a selection.
    settings.width = 1100;
    settings.height = 24;
    settings.outputs = {.color = ColorOutput::None, .ids = true};
    camera = Camera::lookingAt({0, 1, 40}, {0, 0, 0}, {.fovDegrees = 2});
    const auto cone = mesh(makeCone(0.3f, 0.7f, 12));
    for (int i = 0; i < 80; ++i)
        scene.add({cone},
                  {.transform = Pose{{32 * any(), 0.3 * any(), any()}, glm::quat(glm::vec3(3 * any(), 0, 3 * any()))}});
    const Capture capture = engine.capture(scene, camera, settings);

    for (int round = 0; round < 4; ++round) {
        const glm::ivec2 first(random() % (1 + 150 * round), random() % 6),
            last(1099 - random() % (1 + 150 * round), 23 - random() % 6);
        Selected visible, inside;
        for (const NodeId node : scene.children()) {
            bool shows = false;
            for (int y = first.y; y <= last.y && !shows; ++y) {
                const auto row = capture.ids.begin() + y * 1100;
                shows = std::find(row + first.x, row + last.x + 1, node.index) != row + last.x + 1;
            }
            const bool isInside = std::ranges::all_of(cone->data().positions, [&](const glm::vec3& position) {
                const glm::dvec2 pixel = camera.project(scene.worldTransform(node).apply(position), {1100, 24})->pixel;
                return pixel == glm::clamp(pixel, glm::dvec2(first) - 0.5, glm::dvec2(last) + 0.5);
            });
            if (shows) visible.push_back(node);
            if (isInside) inside.push_back(node);
        }
        CHECK(inside.size() < visible.size());
        CHECK_FALSE(inside.empty());
        CHECK(select(first, last, BoxRule::Visible) == visible);
        CHECK(select(first, last, BoxRule::Inside) == inside);
        CHECK(std::ranges::includes(select(first, last, BoxRule::Touching), visible));
    }
}

} // namespace
} // namespace sheaf::test
