#include "bench.hpp"

#include <numeric>

namespace {

/// Coloured points within 6 metres of the origin along each axis: on rolling ground, or all through the cube.
void addCloud(Bench& bench, bool fillsVolume) {
    sheaf::MeshData cloud{.primitive = sheaf::Primitive::Points};
    cloud.positions.resize(bench.count);
    cloud.colors.reserve(bench.count);
    for (glm::vec3& point : cloud.positions) {
        point = 6.0 * glm::dvec3{bench.any(), bench.any(), bench.any()};
        if (!fillsVolume) point.y = std::sin(point.x) * std::cos(point.z * 0.7f);
        cloud.colors.emplace_back(point / 12.f + 0.5f, 1);
    }
    cloud.indices.resize(bench.count);
    std::iota(cloud.indices.begin(), cloud.indices.end(), 0U);
    bench.scene.add({std::make_shared<sheaf::Mesh>(std::move(cloud))});
}

/// Goes around the origin.
void orbitCloud(Bench& bench, double distance) {
    bench.timeScene([&](int frame) {
        const glm::dvec3 direction(0.8 * std::sin(frame / 20.0), 0.6, 0.8 * std::cos(frame / 20.0));
        bench.camera = sheaf::Camera::lookingAt(distance * direction, {0, 0, 0});
    });
}

/// The cloud is about 25 pixels wide.
void farCloud(Bench& bench) {
    addCloud(bench, true);
    orbitCloud(bench, 520);
}

void nearCloud(Bench& bench) {
    addCloud(bench, false);
    orbitCloud(bench, 30);
}

void insideCloud(Bench& bench) {
    addCloud(bench, true);
    orbitCloud(bench, 3);
}

void eyeDomeCloud(Bench& bench) {
    bench.settings.pointClouds.eyeDome = 1;
    nearCloud(bench);
}

/// Boxes that each have a colour map, of which every range changes in every frame.
void colorMaps(Bench& bench) {
    sheaf::MeshData box = bench.part.mesh->data();
    std::vector<float> heights(box.positions.size());
    std::ranges::transform(box.positions, heights.begin(), [](const glm::vec3& position) { return position.y; });
    sheaf::setScalars(box, heights);
    const auto shape = std::make_shared<sheaf::Mesh>(std::move(box));

    std::vector<std::shared_ptr<sheaf::Material>> materials(bench.count);
    const std::shared_ptr<sheaf::Material> first = sheaf::ColorMap{.bands = 8}.litMaterial();
    for (std::shared_ptr<sheaf::Material>& material : materials) {
        material = std::make_shared<sheaf::Material>(*first);
        bench.scene.add({shape, material}, {.transform = bench.anyPlace()});
    }
    bench.timeScene([&](int frame) {
        for (const auto& material : materials) material->set("scalarRange", glm::vec2(-0.2, 0.2 + 0.001 * frame));
    });
}

} // namespace

Features pointFeatures() {
    return {{"cloud-far", {farCloud, 4'000'000}},
            {"cloud-near", {nearCloud, 4'000'000}},
            {"cloud-inside", {insideCloud, 4'000'000}},
            {"eye-dome", {eyeDomeCloud, 4'000'000}},
            {"color-maps", {colorMaps, 1000}}};
}
