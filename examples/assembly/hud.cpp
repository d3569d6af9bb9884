#include "hud.hpp"

namespace assembly {
namespace {

constexpr std::string_view helpLine =
    "Click or drag: select    Right drag: orbit    Middle: pan    Wheel: zoom    S: section    ← →: move it    "
    "↑ ↓: explode    X: x-ray    C: stress    E: edges    L: labels    G: grid";

const glm::vec4 dimText(0.55f, 0.6f, 0.68f, 1);

/// Blue takes what is inside, and green what it touches, as in most CAD programs.
void drawRubberBand(sheaf::Overlay& overlay, const sheaf::SelectionBox& box, float pixelRatio) {
    const glm::vec3 color = box.rule == sheaf::BoxRule::Inside ? glm::vec3(0.2f, 0.5f, 1) : glm::vec3(0.2f, 0.9f, 0.3f);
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

    overlay.text("Helical gearbox", {24, 18}, {.size = 24, .boldness = 0.03f});
    overlay.text(statusOf(hud), {24, 52}, {.size = 15, .color = dimText});
    if (hud.stress) overlay.legend(*hud.stress, {{24, 124}, {16, 200}}, {.title = "Stress, MPa"});

    overlay.rectangle({{0, size.y - 30}, {size.x, 30}}, {.color = {0.004f, 0.005f, 0.008f, 0.85f}});
    overlay.text(helpLine, {size.x / 2, size.y - 15},
                 {.size = 13, .color = dimText, .anchor = sheaf::TextAnchor::Center});
}

} // namespace assembly
