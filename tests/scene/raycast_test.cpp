#include "support/allocations.hpp"
#include "support/rigs.hpp"

#include <glm/gtc/quaternion.hpp>

#include <random>
#include <thread>

namespace sheaf::test {
namespace {

/// A scene, and seeded numbers to fill it and aim at it.
struct ShootingRange {
    double any() { return std::uniform_real_distribution(-1.0, 1.0)(random); }
    glm::dvec3 anyPoint() { return {any(), any(), any()}; }
    Pose anyPose() {
        return {2.0 * anyPoint(), glm::quat(glm::vec3(3.0 * anyPoint())), {any() < 0 ? -1 : 1, 1, 1.2 + any()}};
    }

    /// Tries the front of every triangle of every visible node, by solving for the crossing in the world.
    [[nodiscard]] std::optional<Hit> castSlowly(const Ray& ray) const {
        std::optional<Hit> nearest;
        for (const NodeId node : scene.descendants()) {
            bool isShown = scene.kind(node) == NodeKind::Geometry;
            for (NodeId above = node; above; above = scene.parent(above))
                isShown = isShown && scene.flags(above).visible;
            if (!isShown) continue;
            const MeshData& data = std::get<0>(scene.object(scene.objectOf(node)))->parts[0].mesh->data();
            const Transform world = scene.worldTransform(node);
            const double handedness = glm::determinant(world.basis);
            for (std::uint32_t i = 0; i < data.indices.size() / 3; ++i) {
                const auto corner = [&](int number) {
                    return world.apply(data.positions[data.indices[3 * i + number]]);
                };
                const glm::dvec3 first = corner(0);
                const glm::dmat3 system(corner(1) - first, corner(2) - first, -glm::normalize(ray.direction));
                if (glm::determinant(system) * handedness <= 0) continue;
                const glm::dvec3 found = glm::inverse(system) * (ray.origin - first);
                if (std::min({found.x, found.y, 1 - found.x - found.y, found.z}) < 0) continue;
                if (!nearest || found.z < nearest->distance)
                    nearest = Hit{.node = node, .distance = found.z, .primitive = MeshPoint{.index = i}};
            }
        }
        return nearest;
    }

    /// Changes the scene in one of the ways that rays must follow.
    void disturb(ObjectId shape) {
        const std::vector<NodeId> nodes = scene.descendants();
        const NodeId node = nodes[random() % nodes.size()], other = nodes[random() % nodes.size()];
        switch (random() % 8) {
        case 0: return scene.setPose(node, anyPose());
        case 1: return scene.setPosition(node, scene.transform(node).translation + 0.05 * anyPoint());
        case 2: return scene.setVisible(node, !scene.flags(node).visible);
        case 3: return scene.setParent(node, scene.children(node).empty() && other != node ? other : NodeId());
        case 4: return scene.children(node).size() < 2 ? scene.remove(node) : void();
        case 5: return scene.setTint(node, glm::vec4(0.5f));
        default: scene.add(shape, {.parent = any() < 0 ? other : NodeId(), .transform = anyPose()});
        }
    }

    Scene scene;
    std::mt19937 random{7};
};

TEST_CASE_METHOD(ShootingRange, "A ray gives the triangle in the whole mesh, its barycentrics and its UV") {
    const auto sheet = mesh({.positions = {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {4, 4, 0}},
                             .uvs = {{{{0, 0}, {1, 0}, {0, 2}, {1, 2}}}},
                             .indices = {0, 1, 2, 3, 2, 1}});
    const ObjectId halves = scene.addObject({"", {{.mesh = sheet, .indexCount = 3}, {.mesh = sheet, .firstIndex = 3}}});
    const glm::dvec3 place = GENERATE(0.0, 6e6) * glm::dvec3(1, 0, -1);
    const NodeId node = scene.add(halves, {.transform = Pose{.position = place, .scale = glm::vec3(0.5f)}});

    const Hit hit = scene.raycast({place + glm::dvec3(1.5, 1, 3), {0, 0, -7}}).value();
    CHECK(hit.node == node);
    CHECK(hit.part == 1);
    CHECK(hit.distance == Approx(3));
    CHECK(hit.primitive->index == 1);
    CHECK(hit.primitive->vertices == glm::uvec3(3, 2, 1));
    CHECK(hit.primitive->barycentrics == Near(glm::vec3(0.25, 0.25, 0.5)));
    CHECK(hit.primitive->uv == Near(glm::vec2(0.75, 1)));
    CHECK(hit.primitive->interpolate(sheet->data().positions) == Near(glm::vec3(3, 2, 0)));
}

TEST_CASE_METHOD(ShootingRange, "Rays find what trying every triangle finds, while the scene changes") {
    const auto ball = mesh(makeSphere(0.6f, 8));
    const ObjectId shape = scene.addObject({"", {{ball}}});
    for (int i = 0; i < 40; ++i) scene.add(shape, {.transform = anyPose()});

    int hits = 0;
    for (int round = 0; round < 200; ++round) {
        CAPTURE(round);
        for (int i = 0; i < round % 3; ++i) disturb(shape);
        if (round == 70) ball->setData(makeCone(0.9f, 2, 12));
        if (round == 140)
            scene.setObject(shape, std::make_shared<GeometryObject>(GeometryObject{"", {{mesh(makeBox())}}}));

        const glm::dvec3 origin = 4.0 * anyPoint();
        const Ray ray{origin, 2.0 * anyPoint() - origin};
        const std::optional<Hit> found = scene.raycast(ray), expected = castSlowly(ray);
        REQUIRE(found.has_value() == expected.has_value());
        if (!found) continue;
        ++hits;
        CHECK(found->node == expected->node);
        CHECK(found->primitive->index == expected->primitive->index);
        CHECK(found->distance == Approx(expected->distance).margin(1e-4));
    }
    CHECK(hits > 100);
}

TEST_CASE_METHOD(ShootingRange, "No ray slips through the corners or edges of a mesh") {
    // Hills on a grid, so that the boxes of the hierarchy have their sides where the rays go.
    constexpr std::uint32_t side = 24;
    MeshData hills;
    for (std::uint32_t at = 0; at < side * side; ++at) {
        const std::uint32_t column = at % side, row = at / side;
        hills.positions.emplace_back(0.1 * column, 0.1 * row, 0.01 * any());
        if (column + 1 < side && row + 1 < side)
            hills.indices.insert(hills.indices.end(), {at, at + 1, at + side, at + 1, at + side + 1, at + side});
    }
    scene.add({mesh(hills)});

    const double distance = GENERATE(1.0, 1e6);
    int misses = 0;
    for (std::uint32_t at = side; at < side * (side - 2); ++at) {
        if (at % side == 0 || at % side >= side - 2) continue;
        for (const std::uint32_t other : {at, at + 1, at + side}) {
            const glm::dvec3 target = (glm::dvec3(hills.positions[at]) + glm::dvec3(hills.positions[other])) / 2.0;
            for (const glm::dvec3& back : {glm::dvec3(0, 0, 1), glm::dvec3(any(), any(), 1)})
                misses += !scene.raycast({target + distance * back, -back});
        }
    }
    CHECK(misses == 0);
}

TEST_CASE_METHOD(ShootingRange, "A ray poses a model only if it comes near it, and only once for each pose") {
    const NodeId arm = scene.add(bendingArm(nullptr));
    const PlaybackId bend = scene.play(arm, "bend", {.loop = false});
    const auto allocationsOf = [&](const Ray& ray, bool hits) {
        const std::size_t before = allocationCount();
        const bool hasHit = scene.raycast(ray).has_value();
        const std::size_t count = allocationCount() - before;
        CHECK(hasHit == hits);
        return count;
    };
    const Ray atRest{{0.7, 0, 3}}, raised{{0, 0.7, 3}};
    allocationsOf(atRest, true);
    scene.seek(bend, 0.99);
    allocationsOf(atRest, false);

    // Posed vertices need memory.
    scene.seek(bend, 1);
    CHECK(allocationsOf(atRest, false) == 0);
    CHECK(allocationsOf(raised, true) > 0);
    CHECK(allocationsOf(raised, true) == 0);
}

TEST_CASE_METHOD(ShootingRange, "The hierarchy of a mesh follows each node's morph weights") {
    MeshData ball = makeSphere(0.5f, 16);
    ball.morphTargets.push_back({.positions = std::vector(ball.positions.size(), glm::vec3(0, 3, 0))});
    const ObjectId shape = scene.addObject({"", {{mesh(ball)}}});
    std::vector<NodeId> nodes;
    for (int i = 0; i < 6; ++i) {
        nodes.push_back(scene.add(shape, {.transform = at(2 * i, 0)}));
        scene.setMorphWeights(nodes.back(), std::array{static_cast<float>(i)});
    }
    for (int i = 0; i < 12; ++i) {
        const int number = i % 6;
        const Hit hit = scene.raycast({{2 * number, 3 * number, 5}}).value();
        CHECK(hit.node == nodes[number]);
        CHECK(hit.distance == Approx(4.5).margin(0.01));
        CHECK_FALSE(scene.raycast({{2 * number, 3 * number - 1, 5}}));
    }
}

TEST_CASE_METHOD(ShootingRange, "Rays keep no mesh alive, and hear of none that the scene has lost") {
    auto ball = mesh(makeSphere());
    const NodeId node = scene.add({ball});
    REQUIRE(scene.raycast({{0, 0, 3}}));
    ball->setData(makeSphere(2));
    scene.remove(node);
    ball->setData(makeSphere(1));
    CHECK(ball.use_count() == 1);
    ball.reset();
    CHECK_FALSE(scene.raycast({{0, 0, 3}}));
}

TEST_CASE_METHOD(ShootingRange, "Threads may share a scene's first rays", "[threads]") {
    const ObjectId shape = scene.addObject({"", {{mesh(makeSphere())}}});
    std::array<NodeId, 16> nodes;
    for (int i = 0; i < 16; ++i) nodes[i] = scene.add(shape, {.transform = at(2 * i, 0)});

    std::array<int, 4> rightAnswers{};
    std::vector<std::thread> threads;
    threads.reserve(rightAnswers.size());
    for (int& count : rightAnswers)
        threads.emplace_back([&] {
            for (int i = 0; i < 16; ++i) count += scene.raycast({{2 * i, 0, 3}}).value_or(Hit()).node == nodes[i];
        });
    for (std::thread& thread : threads) thread.join();
    CHECK(rightAnswers == std::array{16, 16, 16, 16});
}

TEST_CASE("A point projects to the pixel whose ray meets it") {
    const Camera wide = Camera::lookingAt({0, 0, 4}, {0, 0, 0}, {.fovDegrees = 90});
    const ProjectedPoint known = wide.project({2, 1, 0}, {200, 100}).value();
    CHECK(known.pixel == Near(glm::dvec2(124.5, 37)));
    CHECK(known.depth == Approx(4));

    const glm::dvec3 eye(4e6, 30, -2e6);
    Camera camera = Camera::lookingAt(eye, eye + glm::dvec3(3, -2, 1));
    camera.lens.projection = GENERATE(Projection::Perspective, Projection::Orthographic);
    if (GENERATE(false, true)) camera.window = Window{{0.1, -0.7}, {0.9, 0.2}};
    for (const glm::dvec2& pixel : {glm::dvec2(0, 0), {639, 12.25}, {-80, 900}}) {
        const Ray ray = camera.ray(pixel, {640, 480});
        CHECK(camera.project(ray.origin + 25.0 * ray.direction, {640, 480}).value().pixel == Near(pixel, 1e-5));
        CHECK_FALSE(camera.project(ray.origin - ray.direction, {640, 480}));
    }
    checkError([&] { return camera.project({NAN, 0, 0}, {640, 480}); }, ErrorCode::InvalidArgument, {"finite"});
    checkError([&] { return camera.project(eye, {640, 0}); }, ErrorCode::InvalidArgument, {"640x0"});
}

} // namespace
} // namespace sheaf::test
