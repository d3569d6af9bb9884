#include "panels.hpp"
#include "widgets.hpp"

namespace sheaf::cli {
namespace {

void showHit(const Hit& hit) {
    ImGui::Text("at %.8g, %.8g, %.8g", hit.position.x, hit.position.y, hit.position.z);
    if (!hit.primitive) return ImGui::TextDisabled("on a cap, or on a displaced surface");
    const MeshPoint& point = *hit.primitive;
    constexpr std::array kinds{"point", "line", "triangle"};
    ImGui::Text("%s %u of part %u", kinds[static_cast<std::size_t>(point.kind)], point.index, hit.part);
    ImGui::Text("UV %.4f, %.4f", point.uv.x, point.uv.y);
}

} // namespace

void showSelection(Document& document) {
    Selection& selection = document.selection;
    ImGui::Checkbox("outline what the pointer is on", &document.outlinesHovered);
    choose("box (Ctrl drag)", document.boxRule, "what is visible\0what it touches\0what is inside\0");
    if (Selection::Xray xray = selection.xray(); choose("x-ray (X)", xray, "nothing\0the selection\0all else\0"))
        selection.setXray(xray);

    // It always takes four lines, so that what is below it stays in place.
    const float end = ImGui::GetCursorPosY() + 4 * ImGui::GetTextLineHeightWithSpacing();
    if (selection.nodes().size() == 1) {
        const std::string& name = document.scene.name(selection.nodes().front());
        ImGui::TextUnformatted(name.empty() ? "(no name)" : name.c_str());
    } else {
        ImGui::TextDisabled("%zu nodes", selection.nodes().size());
    }
    if (selection.hit()) showHit(*selection.hit());
    ImGui::SetCursorPosY(end);
}

} // namespace sheaf::cli
