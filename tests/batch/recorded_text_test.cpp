#include "support/allocations.hpp"
#include "support/recorded.hpp"

namespace sheaf::test {
namespace {

TEST_CASE_METHOD(Recorded, "Labels and an overlay are a draw each, and allocate nothing once warm") {
    std::vector<std::shared_ptr<Label>> labels;
    for (int i = 0; i < 300; ++i) {
        labels.push_back(std::make_shared<Label>(static_cast<Label::Kind>(i % 3), "", TextStyle{.size = 1}));
        scene.add(labels.back(), {.transform = at(0, 0, 0.01 * i)});
    }
    const auto icon = image(1, {{1, 2, 3, 255}});
    const auto overlay = std::make_shared<Overlay>();
    settings.overlay = overlay;
    settings.axisGizmo.enabled = true;
    device.keepsDraws = false;

    std::size_t allocations = 0;
    for (int frame = 0; frame < 6; ++frame) {
        const std::size_t before = allocationCount();
        const char* text = frame % 2 == 0 ? "A text that is too long for a short string" : "Another";
        for (const auto& label : labels) label->setText(text);
        overlay->clear();
        for (int i = 0; i < 50; ++i) {
            overlay->text(text, {i, frame});
            overlay->sprite(icon, {{i, frame}, {8, 8}});
            overlay->circle({i, frame}, 3);
            overlay->line({0, 0}, {i, frame});
        }
        const Statistics statistics = draw();
        if (frame >= 3) allocations += allocationCount() - before;
        CHECK(statistics.drawCalls == 2);
    }
    CHECK(allocations == 0);
}

} // namespace
} // namespace sheaf::test
