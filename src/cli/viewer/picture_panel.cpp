#include "panels.hpp"
#include "widgets.hpp"

#include <cmath>

namespace sheaf::cli {
namespace {

void showSun(PhysicalSky& sky) {
    const glm::vec3 toSun = glm::normalize(sky.toSun);
    float height = glm::degrees(std::asin(toSun.y));
    if (ImGui::SliderFloat("sun height", &height, -10, 89, "%.0f")) {
        const float side = std::atan2(toSun.x, toSun.z), angle = glm::radians(height);
        sky.toSun = {std::sin(side) * std::cos(angle), std::sin(angle), std::cos(side) * std::cos(angle)};
    }
    ImGui::SliderFloat("haze", &sky.haze, 0, 10, "%.1f");
}

} // namespace

void showPicture(Document& document) {
    RenderSettings& settings = document.settings;
    choose("quality", settings.quality, "fast\0high\0best\0");
    ImGui::Checkbox("refine at rest (R)", &document.refiner.isEnabled);
    ImGui::ProgressBar(document.refiner.progress());
    choose("view (1-4)", settings.shading, "lit\0unlit\0normals\0batches\0");
    ImGui::Checkbox("wireframe (5)", &settings.wireframe);
    ImGui::Checkbox("reload changed files", &document.reloadsLive);
    if (ImGui::Button("Screenshot (P)")) document.attempt([&] { document.saveScreenshot(); });
}

void showLight(Document& document) {
    RenderSettings& settings = document.settings;
    std::optional<PhysicalSky>& sky = settings.environment.sky;
    if (bool hasSky = sky.has_value(); ImGui::Checkbox("sun and sky", &hasSky))
        sky = hasSky ? std::optional(PhysicalSky()) : std::nullopt;
    if (sky) showSun(*sky);
    ImGui::SliderFloat("light angle", &settings.environment.rotationDegrees, -180, 180, "%.0f");
    ImGui::SliderFloat("occlusion", &settings.ambientOcclusion.strength, 0, 3, "%.1f");

    Background& background = settings.background;
    if (bool showsSky = background.kind == Background::Kind::Sky; ImGui::Checkbox("show surroundings", &showsSky))
        background.kind = showsSky ? Background::Kind::Sky : Background::Kind::Color;
    if (background.kind == Background::Kind::Sky) ImGui::SliderFloat("blur", &background.blur, 0, 1, "%.2f");
}

void showLens(Document& document) {
    RenderSettings& settings = document.settings;
    ImGui::SliderFloat("exposure", &settings.exposure, 0.03f, 30, "%.2f", ImGuiSliderFlags_Logarithmic);
    ImGui::Checkbox("automatic exposure", &settings.autoExposure.enabled);

    // The range suits a model of any size.
    DepthOfField& lens = settings.depthOfField;
    const double distance = document.camera.distance();
    ImGui::SliderFloat("aperture", &lens.aperture, 0, static_cast<float>(distance / 8), "%.3g m",
                       ImGuiSliderFlags_NoRoundToFormat);
    if (lens.aperture > 0) ImGui::TextDisabled("Click the model to focus.");
}

} // namespace sheaf::cli
