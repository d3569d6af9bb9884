#include "bench.hpp"

namespace {

/// Each is on a box, and every tenth gets a new text in each frame.
void timeLabels(Bench& bench, const std::function<std::shared_ptr<sheaf::Label>(const std::string&)>& make) {
    bench.addGround();
    bench.addBoxes(bench.count);
    std::vector<std::shared_ptr<sheaf::Label>> labels;
    for (const sheaf::NodeId node : bench.nodes) {
        labels.push_back(make("Part " + std::to_string(labels.size())));
        bench.scene.add(labels.back(), {.parent = node, .transform = sheaf::Transform::at({0, 0.5, 0})});
    }
    bench.timeScene([&](int frame) {
        for (std::size_t i = 0; i < labels.size(); i += 10) labels[i]->setText("Part " + std::to_string(i + frame));
    });
}

void pinnedLabels(Bench& bench) {
    timeLabels(bench, [](const std::string& text) {
        return sheaf::Label::pinned(text, {.size = 14, .halo = {{0, 0, 0, 1}}}, {.hidesWithPoint = true});
    });
}

void worldLabels(Bench& bench) {
    timeLabels(bench, [](const std::string& text) { return sheaf::Label::facing(text, 1); });
}

/// Refills an overlay in each frame with equal numbers of texts, sprites, rectangles and lines.
void overlayItems(Bench& bench) {
    const auto icon = std::make_shared<sheaf::Image>(sheaf::ImageFormat{32, 32}, std::vector(4096, std::byte{200}));
    const auto overlay = std::make_shared<sheaf::Overlay>();
    bench.settings.overlay = overlay;
    bench.timeScene([&](int) {
        overlay->clear();
        for (int i = 0; i < bench.count / 4; ++i) {
            const glm::vec2 place(560 + 560 * bench.any(), 340 + 340 * bench.any());
            overlay->rectangle({place, {140, 36}}, {.color = {0, 0, 0, 0.7}, .cornerRadius = 6});
            overlay->sprite(icon, {place + 2.f, {32, 32}});
            overlay->text("Lap 1:07.48", place + glm::vec2(40, 4));
            overlay->line(place + glm::vec2(40, 30), place + glm::vec2(130, 30), {.width = 2});
        }
    });
}

/// The count is its size in pixels.
void axisGizmo(Bench& bench) {
    bench.settings.axisGizmo = {.enabled = true, .size = static_cast<float>(bench.count)};
    bench.timeScene([&](int frame) { bench.camera = sheaf::Camera::lookingAt({frame, 70, 60}, {0, 0, 0}); });
}

} // namespace

Features textFeatures() {
    return {{"pinned-labels", {pinnedLabels, 1000}},
            {"world-labels", {worldLabels, 1000}},
            {"overlay", {overlayItems, 400}},
            {"axis-gizmo", {axisGizmo, 110}}};
}
