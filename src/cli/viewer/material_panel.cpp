#include "panels.hpp"

#include <imgui.h>

namespace sheaf::cli {
namespace {

/// Returns whether the user changed it.
bool editValue(const char* name, ParameterValue& value) {
    float* numbers = &value.components.x;
    constexpr int asNumbers = ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR;
    switch (value.type) {
    case ParameterType::Bool: {
        bool isOn = *numbers != 0;
        const bool isChanged = ImGui::Checkbox(name, &isOn);
        value = isOn;
        return isChanged;
    }
    case ParameterType::Int: return ImGui::DragFloat(name, numbers, 0.05f, 0, 0, "%.0f");
    case ParameterType::Float: return ImGui::DragFloat(name, numbers, 0.005f * std::max(1.f, std::abs(*numbers)));
    case ParameterType::Vec2: return ImGui::DragFloat2(name, numbers, 0.005f);
    case ParameterType::Vec3: return ImGui::ColorEdit3(name, numbers, asNumbers);
    case ParameterType::Vec4: break;
    }
    return ImGui::ColorEdit4(name, numbers, asNumbers);
}

void showDepthAndToneMapping(Material& material) {
    DepthOptions depth = material.depth();
    ImGui::Checkbox("depth test", &depth.test);
    ImGui::SameLine();
    ImGui::Checkbox("depth write", &depth.write);
    ImGui::DragFloat("depth bias", &depth.bias, 0.05f, -100, 100, "%.1f");
    if (depth != material.depth()) material.setDepth(depth);
    if (int order = material.drawOrder(); ImGui::DragInt("draw order", &order, 0.05f)) material.setDrawOrder(order);
    if (bool isExact = !material.toneMapped(); ImGui::Checkbox("bypass tone mapping", &isExact))
        material.setToneMapped(!isExact);
}

} // namespace

void showMaterial(Document& document) {
    const std::shared_ptr<Material> material = document.selectedMaterial();
    if (!material) return ImGui::TextDisabled("Click a surface.");
    const EffectDescription& effect = material->effect()->description();
    if (ImGui::Button("Save as .mat")) document.attempt([&] { document.saveMaterial(); });
    ImGui::SameLine();
    ImGui::Text("%s (%s)", material->name().c_str(), effect.name.c_str());

    int mode = static_cast<int>(material->alphaMode());
    if (ImGui::Combo("alpha", &mode, "opaque\0mask\0blend\0premultiplied\0add\0"))
        material->setAlphaMode(static_cast<AlphaMode>(mode), material->alphaCutoff());
    if (bool both = material->doubleSided(); ImGui::Checkbox("double-sided", &both)) material->setDoubleSided(both);
    showDepthAndToneMapping(*material);

    for (std::size_t i = 0; i < effect.parameters.size(); ++i)
        if (ParameterValue value = material->values()[i]; editValue(effect.parameters[i].name.c_str(), value))
            document.attempt([&] { material->set(effect.parameters[i].name, value); });

    for (std::size_t i = 0; i < effect.maps.size(); ++i)
        if (const auto& image = material->textures()[i].image)
            ImGui::TextDisabled("%s: %d x %d", effect.maps[i].name.c_str(), image->width(), image->height());
}

} // namespace sheaf::cli
