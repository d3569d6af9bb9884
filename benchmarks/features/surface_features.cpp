#include "bench.hpp"

namespace {

/// Multisampled cards of small leaves.
void cutOuts(Bench& bench) {
    constexpr int side = 256;
    std::vector<std::uint32_t> pixels(std::size_t{side} * side);
    for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = (i / 4 * 7 + i / side / 4 * 3) % 9 < 2 ? ~0U : 0;
    const auto leaves =
        std::make_shared<sheaf::Image>(sheaf::ImageFormat{side, side}, std::as_bytes(std::span(pixels)));
    bench.part.material->setTexture("baseColorMap", {leaves}).setAlphaMode(sheaf::AlphaMode::Mask);
    const auto card = std::make_shared<sheaf::Mesh>(sheaf::makePlane({.normal = {0, 0, 1}, .size = {2, 3}}));
    const sheaf::ObjectId tree = bench.scene.addObject({"tree", {{card, bench.part.material}}});
    for (int i = 0; i < bench.count; ++i) bench.scene.add(tree, {.transform = bench.anyPlace()});
    bench.settings.antiAliasing = sheaf::AntiAliasing::Msaa;
    bench.timeScene([](int) {});
}

/// Boxes over a ground, with the material that the bench is named for.
void surfaces(Bench& bench) {
    sheaf::Material& material = *bench.part.material;
    if (bench.name == "sorted" || bench.name == "additive") {
        material.set("baseColor", glm::vec4(1, 1, 1, 0.5));
        material.setAlphaMode(bench.name == "sorted" ? sheaf::AlphaMode::Blend : sheaf::AlphaMode::Add);
        bench.settings.blendsByPixel = bench.name != "sorted";
    }
    if (bench.name == "biased") material.setDepth({.bias = 1});
    if (bench.name == "exact") {
        material.setToneMapped(false);
        bench.settings.autoExposure.enabled = true;
    }
    bench.addGround();
    bench.addBoxes(bench.count);
    bench.timeScene([&](int) { bench.camera.transform.translation.x = bench.any(); });
}

/// Lines that lie on the ground.
void lines(Bench& bench) {
    sheaf::MeshData marks{.primitive = sheaf::Primitive::Lines};
    for (std::uint32_t i = 0; std::cmp_less(i, bench.count); ++i) {
        const glm::vec3 start(40 * bench.any(), 0, 25 * bench.any());
        marks.positions.insert(marks.positions.end(), {start, start + glm::vec3(bench.any(), 0, bench.any())});
        marks.indices.insert(marks.indices.end(), {2 * i, 2 * i + 1});
    }
    bench.addGround();
    bench.scene.add({std::make_shared<sheaf::Mesh>(std::move(marks))});
    bench.timeScene([](int) {});
}

} // namespace

Features surfaceFeatures() {
    return {{"cutouts", {cutOuts, 1000}},   {"sorted", {surfaces, 10'000}}, {"additive", {surfaces, 10'000}},
            {"biased", {surfaces, 10'000}}, {"exact", {surfaces, 10'000}},  {"lines", {lines, 10'000}}};
}
