#include "hud.hpp"

#include <algorithm>

namespace assembly {
namespace {

constexpr std::string_view helpLine =
    "Click or drag: select    Right drag: orbit    Middle: pan    Wheel: zoom    S: section    ← →: move it    "
    "↑ ↓: explode    X: x-ray    C: stress    E: edges    L: labels    G: grid";

const glm::vec4 ink(0.01f, 0.015f, 0.03f, 1), paper(0.85f, 0.88f, 0.92f, 1);

/// Blue takes what is inside, and green what it touches, as in most CAD programs.
void drawRubberBand(sheaf::Overlay& overlay, const sheaf::SelectionBox& box, float pixelRatio) {
    const glm::vec3 color = box.rule == sheaf::BoxRule::Inside ? glm::vec3(0, 0.2f, 0.9f) : glm::vec3(0, 0.45f, 0.08f);
    const sheaf::PixelArea area{glm::vec2(glm::min(box.from, box.to)) / pixelRatio,
                                glm::vec2(glm::abs(box.to - box.from) + 1) / pixelRatio};
    overlay.rectangle(area, {.color = {color, 0.12f}});
    overlay.rectangle(area, {.color = {color, 1}, .strokeWidth = 1});
}

std::string statusOf(const Hud& hud) {
    std::string status = std::to_string(hud.selected) + " selected";
    if (!hud.hovered.empty()) status.append("  ·  ").append(hud.hovered);
    return status;
}

} // namespace

void drawHud(sheaf::Overlay& overlay, const Hud& hud) {
    // The overlay's places are multiplied by the pixel ratio.
    const glm::vec2 size = glm::vec2(hud.size) / hud.pixelRatio;
    overlay.clear();
    if (hud.rubberBand) drawRubberBand(overlay, *hud.rubberBand, hud.pixelRatio);

    overlay.text("Helical gearbox", {24, 18}, {.size = 24, .color = ink, .boldness = 0.03f});
    overlay.text(statusOf(hud), {24, 52}, {.size = 15, .color = ink});
    if (hud.stress)
        overlay.legend(*hud.stress, {{24, 124}, {16, 200}},
                       {.title = "Stress, MPa", .text = {.size = 13, .color = ink}});

    // The help shrinks to fit a narrow window.
    const float helpSize = std::min(13.f, 0.96f * size.x / sheaf::measureText(helpLine, {.size = 1}).x);
    overlay.rectangle({{0, size.y - 30}, {size.x, 30}}, {.color = ink});
    overlay.text(helpLine, {size.x / 2, size.y - 15},
                 {.size = helpSize, .color = paper, .anchor = sheaf::TextAnchor::Center});
}

} // namespace assembly
