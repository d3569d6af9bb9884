#include "panels.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf::cli {
namespace {

/// Slides a plane along its normal, from one end of the model to the other.
void slidePlane(SectionPlane& plane, const Bounds& bounds) {
    // The slider grows with the axis, whichever side is cut away.
    glm::dvec3 axis = glm::normalize(glm::dvec3(plane.normal));
    if (axis.x + axis.y + axis.z < 0) axis = -axis;
    const double reach = glm::dot(bounds.size(), glm::abs(axis)) / 2;
    const double middle = glm::dot(bounds.center(), axis);
    const double least = middle - reach, most = middle + reach;
    const double before = glm::dot(plane.point, axis);
    double place = before;
    if (ImGui::SliderScalar("place", ImGuiDataType_Double, &place, &least, &most, "%.5g m",
                            ImGuiSliderFlags_NoRoundToFormat))
        plane.point += (place - before) * axis;
}

/// Returns whether the user changed it.
bool editColorRange(Document& document) {
    ColorRequest& colors = document.colors;
    const auto [least, most] = document.coding()->fullRange();
    std::array<double, 2> range = colors.range.value_or(std::array{least, most});
    const bool isMoved = ImGui::SliderScalarN("range", ImGuiDataType_Double, range.data(), 2, &least, &most, "%.4g",
                                              ImGuiSliderFlags_NoRoundToFormat);
    if (!isMoved || range[0] >= range[1]) return false;
    colors.range = range;
    return true;
}

} // namespace

void showDrawing(Document& document) {
    RenderSettings& settings = document.settings;
    ImGui::Checkbox("edges (6)", &settings.edges.enabled);
    if (settings.edges.enabled) {
        ImGui::SliderFloat("edge angle", &settings.edges.creaseDegrees, 0, 180, "%.0f");
        ImGui::SliderFloat("edge width", &settings.edges.width, 0.5f, 6, "%.1f");
        ImGui::SliderFloat("hidden edges", &settings.edges.hiddenOpacity, 0, 1, "%.2f");
    }
    ImGui::Checkbox("grid (G)", &settings.grid.enabled);
    ImGui::SameLine();
    ImGui::Checkbox("axes", &settings.axisGizmo.enabled);
    if (bool isSorted = !settings.blendsByPixel; ImGui::Checkbox("sorted blending, faster", &isSorted))
        settings.blendsByPixel = !isSorted;
}

void showSection(Document& document) {
    std::vector<SectionPlane>& planes = document.settings.sectionPlanes;
    if (bool isCut = !planes.empty(); ImGui::Checkbox("cut (C)", &isCut)) document.toggleSection();
    if (planes.empty()) return;

    SectionPlane& plane = planes.front();
    constexpr std::array names{"X", "Y", "Z"};
    for (int axis = 0; axis < 3; ++axis) {
        ImGui::SameLine();
        if (ImGui::RadioButton(names[axis], std::abs(glm::normalize(plane.normal)[axis]) == 1))
            plane = {document.bounds().center(), glm::mat3(1)[axis]};
    }
    ImGui::SameLine();
    if (ImGui::Button("flip")) plane.normal = -plane.normal;
    slidePlane(plane, document.bounds());
    choose("caps", document.settings.sectionCaps.fill, "colour\0hatched\0none\0");
}

void showPoints(Document& document) {
    PointRequest& points = document.points;
    float pixels = points.pixels.value_or(2), meters = points.meters.value_or(0);
    // The range suits a model of any size.
    const auto widest = static_cast<float>(glm::length(document.bounds().size()) / 50);
    bool isChanged = ImGui::SliderFloat("in pixels", &pixels, 1, 20, "%.1f");
    isChanged |= ImGui::SliderFloat("in metres", &meters, 0, widest, "%.3g", ImGuiSliderFlags_NoRoundToFormat);
    if (isChanged) {
        points = {pixels, meters};
        document.attempt([&] { sizePoints(document.scene, points); });
    }
    ImGui::SliderFloat("eye-dome", &document.settings.pointClouds.eyeDome, 0, 3, "%.1f");
}

void showColorMap(Document& document) {
    ColorRequest& colors = document.colors;
    int source = colors.source ? static_cast<int>(*colors.source) + 1 : 0;
    if (ImGui::Combo("colour by", &source, "material\0scalars\0height\0")) {
        colors.source = source == 0 ? std::nullopt : std::optional(static_cast<ColorRequest::Source>(source - 1));
        colors.range.reset();
        document.recolor();
    }
    if (!document.coding()) return;

    bool isChanged = choose("palette", colors.palette, "ocean\0ember\0diverging\0rainbow\0grey\0");
    isChanged |= editColorRange(document);
    isChanged |= ImGui::SliderInt("bands", &colors.bands, 0, 32);
    isChanged |= ImGui::Checkbox("lit", &colors.isLit);
    ImGui::SameLine();
    isChanged |= ImGui::Checkbox("legend", &colors.hasLegend);
    if (isChanged) document.attempt([&] { document.restyleColors(); });
}

} // namespace sheaf::cli
