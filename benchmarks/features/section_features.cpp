#include "bench.hpp"

namespace {

void dragPlane(Bench& bench, double distance) {
    bench.settings.sectionCaps.fill = sheaf::SectionCaps::Fill::Hatched;
    bench.timeScene([&](int frame) {
        bench.settings.sectionPlanes = {{{0, 0.5 + distance * std::sin(frame / 5.0), 0}, {0, 1, 0}}};
    });
}

/// A plane that stays where it is cuts every box.
void stillCaps(Bench& bench) {
    bench.addBoxes(bench.count);
    dragPlane(bench, 0);
}

/// One that moves cuts them all again in each frame.
void draggedCaps(Bench& bench) {
    bench.addBoxes(bench.count);
    dragPlane(bench, 0.1);
}

/// It moves through one ball of that many triangles.
void draggedThroughMesh(Bench& bench) {
    const auto segments = static_cast<int>(std::sqrt(bench.count));
    bench.scene.add({std::make_shared<sheaf::Mesh>(sheaf::makeSphere(20, segments))});
    bench.settings.detailError = 0;
    dragPlane(bench, 15);
}

/// A square picture of that many million pixels.
void largePicture(Bench& bench) {
    bench.addBoxes(1000);
    bench.addGround();
    const auto side = static_cast<int>(1000 * std::sqrt(bench.count));
    bench.settings = {.width = side, .height = side};
    bench.time([&](int) { static_cast<void>(bench.engine.renderImage(bench.scene, bench.camera, bench.settings)); });
}

} // namespace

Features sectionFeatures() {
    return {{"caps", {stillCaps, 5000}},
            {"caps-dragged", {draggedCaps, 5000}},
            {"caps-mesh", {draggedThroughMesh, 1'000'000}},
            {"tiles", {largePicture, 4}}};
}
