#include "bench.hpp"

namespace {

/// Hills of about `count` triangles, or as many points, that fill the picture.
std::shared_ptr<sheaf::Mesh> hillsToPick(int count, sheaf::Primitive primitive) {
    const bool isCloud = primitive == sheaf::Primitive::Points;
    const auto side = static_cast<std::uint32_t>(std::sqrt(isCloud ? count : count / 2));
    sheaf::MeshData hills{.primitive = primitive};
    for (std::uint32_t row = 0; row <= side; ++row) {
        for (std::uint32_t column = 0; column <= side; ++column) {
            const glm::vec2 place = glm::vec2(column, row) * (160.f / static_cast<float>(side)) - 80.f;
            const std::uint32_t at = row * (side + 1) + column, next = at + side + 1;
            hills.positions.emplace_back(place.x, 3 * std::sin(place.x / 7) * std::sin(place.y / 9), place.y);
            if (isCloud)
                hills.indices.push_back(at);
            else if (row < side && column < side)
                hills.indices.insert(hills.indices.end(), {at, next, at + 1, at + 1, next, next + 1});
        }
    }
    return std::make_shared<sheaf::Mesh>(std::move(hills));
}

glm::ivec2 anyPixel(Bench& bench) {
    return {640 + 639 * bench.any(), 360 + 359 * bench.any()};
}

void castAnyRay(Bench& bench) {
    static_cast<void>(bench.scene.raycast(bench.camera.ray(anyPixel(bench), {1280, 720})));
}

/// A thousand rays at one mesh, so that the milliseconds are the microseconds of one.
void raysAtMesh(Bench& bench) {
    bench.scene.add({hillsToPick(bench.count, sheaf::Primitive::Triangles)});
    bench.time([&](int) {
        for (int i = 0; i < 1000; ++i) castAnyRay(bench);
    });
}

/// The ray that builds the hierarchy of a mesh, and a copy of that mesh.
void firstRayAtMesh(Bench& bench) {
    const auto hills = hillsToPick(bench.count, sheaf::Primitive::Triangles);
    bench.time([&](int) {
        sheaf::Scene scene;
        scene.add({std::make_shared<sheaf::Mesh>(*hills)});
        static_cast<void>(scene.raycast(bench.camera.ray({640, 360}, {1280, 720})));
    });
}

/// One ray, after a hundredth of the nodes have each moved a step.
void rayAmongMovingNodes(Bench& bench) {
    bench.addBoxes(bench.count);
    bench.time([&](int) {
        for (const sheaf::NodeId node : std::span(bench.nodes).first(bench.count / 100))
            bench.scene.setPosition(node, bench.scene.transform(node).translation +
                                              0.1 * glm::dvec3(bench.any(), 0, bench.any()));
        castAnyRay(bench);
    });
}

/// Picks within four pixels, on one mesh or one cloud.
void hoverOverHills(Bench& bench) {
    const bool isCloud = bench.name == "hover-points";
    bench.scene.add({hillsToPick(bench.count, isCloud ? sheaf::Primitive::Points : sheaf::Primitive::Triangles)});
    bench.engine.settle(bench.scene);
    // So that no hierarchy is being built meanwhile.
    static_cast<void>(bench.scene.raycast(bench.camera.ray({640, 360}, {1280, 720})));
    bench.time([&](int) {
        static_cast<void>(bench.engine.pick(bench.scene, bench.camera, anyPixel(bench), bench.settings, {.radius = 4}));
    });
}

/// With a quarter of the picture.
template <sheaf::BoxRule Rule>
void selectBoxes(Bench& bench) {
    bench.addBoxes(bench.count);
    bench.time([&](int) {
        static_cast<void>(
            bench.engine.select(bench.scene, bench.camera, {{320, 180}, {959, 539}, Rule}, bench.settings));
    });
}

void projectPoints(Bench& bench) {
    bench.time([&](int) {
        for (int i = 0; i < bench.count; ++i) static_cast<void>(bench.camera.project({i, 0, 0}, {1280, 720}));
    });
}

void gridUnderBoxes(Bench& bench) {
    bench.addBoxes(bench.count);
    bench.settings.grid.enabled = true;
    bench.timeScene([](int) {});
}

} // namespace

Features pickingFeatures() {
    return {{"rays-mesh", {raysAtMesh, 2'000'000}},
            {"rays-first", {firstRayAtMesh, 200'000}},
            {"rays-moving", {rayAmongMovingNodes, 10'000}},
            {"hover-mesh", {hoverOverHills, 200'000}},
            {"hover-points", {hoverOverHills, 400'000}},
            {"select-visible", {selectBoxes<sheaf::BoxRule::Visible>, 10'000}},
            {"select-touching", {selectBoxes<sheaf::BoxRule::Touching>, 10'000}},
            {"select-inside", {selectBoxes<sheaf::BoxRule::Inside>, 10'000}},
            {"project", {projectPoints, 1000}},
            {"grid", {gridUnderBoxes, 1000}}};
}
