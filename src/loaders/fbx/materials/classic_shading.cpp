#include "loaders/fbx/materials/shading.hpp"

#include <cmath>

namespace sheaf::fbx {
namespace {

/// Exporters disagree on how the three properties for this combine.
double opacityOf(const Properties& material, bool isFromBlender) {
    const double factor = material.number("TransparencyFactor");
    if (isFromBlender) return 1 - factor;
    if (material.hasOwn("Opacity")) return material.number("Opacity", 1);
    if (!material.hasOwn("TransparentColor")) return 1 - factor;
    return 1 - factor * glm::dot(material.vector("TransparentColor"), glm::dvec3(1.0 / 3));
}

/// From 2.80 on. Its name for itself is "Blender (stable FBX IO) - 3.4.1 - 4.37.5".
bool hasPrincipledMaterials(std::string_view creator) {
    constexpr std::string_view prefix = "Blender (stable FBX IO) - ";
    return creator.starts_with(prefix) && !creator.substr(prefix.size()).starts_with("2.7");
}

void readPrincipled(const Properties& properties, ShadingModel& model) {
    SourceMaterial& material = model.material;
    material.shading = Shading::Physical;
    material.physical["metallic"] = std::clamp(properties.number("ReflectionFactor"), 0.0, 1.0);
    material.physical["roughness"] = 1 - std::sqrt(std::clamp(properties.number("Shininess", 25), 0.0, 100.0)) / 10;
    model.mapSlots.insert(model.mapSlots.end(), {{"ReflectionFactor", MapRole::Metallic},
                                                 {"ShininessExponent", MapRole::Roughness},
                                                 {"Shininess", MapRole::Roughness}});
}

} // namespace

ShadingModel readClassicShading(const Object& material, const Document& document) {
    const Properties& properties = material.properties;
    const auto linear = [&](const glm::dvec3& color) {
        return document.hasLinearColors() ? glm::vec3(color) : brightSrgbToLinear(color);
    };
    // The oldest files have the product of colour and factor alone.
    const auto color = [&](const std::string& name, double usual) {
        if (!properties.hasOwn(name + "Color") && properties.hasOwn(name)) return linear(properties.vector(name));
        return linear(properties.vector(name + "Color", glm::dvec3(usual)) * properties.number(name + "Factor", 1));
    };

    ShadingModel model;
    model.material = {.color = color("Diffuse", 0.8),
                      .colorTintsMap = false,
                      .opacity = static_cast<float>(opacityOf(properties, document.isFromBlender())),
                      .emissive = color("Emissive", 0)};
    model.mapSlots = {{"DiffuseColor", MapRole::Color},
                      {"SpecularColor", MapRole::Specular},
                      {"SpecularFactor", MapRole::Specular},
                      {"EmissiveColor", MapRole::Emissive},
                      {"EmissiveFactor", MapRole::Emissive},
                      {"TransparentColor", MapRole::Opacity},
                      {"TransparencyFactor", MapRole::Opacity},
                      {"NormalMap", MapRole::Normal},
                      {"Bump", MapRole::Bump},
                      {"DisplacementColor", MapRole::Height}};
    model.reliefStrength = static_cast<float>(properties.number("BumpFactor", 1));
    model.emissiveBesideMap = glm::vec3(static_cast<float>(properties.number("EmissiveFactor", 1)));

    if (hasPrincipledMaterials(document.creator())) {
        readPrincipled(properties, model);
    } else if (!equalIgnoringCase(material.record->child("ShadingModel").value().text, "lambert")) {
        const bool hasOldName = !properties.hasOwn("ShininessExponent") && properties.hasOwn("Shininess");
        model.material.specular = color("Specular", 0.2);
        model.material.specularPower =
            static_cast<float>(properties.number(hasOldName ? "Shininess" : "ShininessExponent", 20));
    }
    return model;
}

} // namespace sheaf::fbx
