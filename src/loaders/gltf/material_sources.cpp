#include "loaders/gltf/material_sources.hpp"

#include <algorithm>

namespace sheaf::gltf {
namespace {

constexpr const char* core = "pbrMetallicRoughness";
constexpr const char* specularGlossiness = "KHR_materials_pbrSpecularGlossiness";
constexpr const char* diffuseTransmission = "KHR_materials_diffuse_transmission";
constexpr const char* unlit = "KHR_materials_unlit";

constexpr MaterialSource colorSources[] = {
    {"baseColor", core, "baseColorFactor"},
    {"baseColorMap", core, "baseColorTexture"},
};

constexpr MaterialSource litSources[] = {
    {"emissive", nullptr, "emissiveFactor"},
    {"emissiveMap", nullptr, "emissiveTexture"},
    {"emissiveStrength", "KHR_materials_emissive_strength", "emissiveStrength"},
    {"normalMap", nullptr, "normalTexture"},
    {"normalScale", nullptr, "normalTexture", "scale"},
    {"occlusionMap", nullptr, "occlusionTexture"},
    {"occlusionStrength", nullptr, "occlusionTexture", "strength"},
    {"lightMap", "MOZ_lightmap", nullptr},
    {"lightMapIntensity", "MOZ_lightmap", "intensity"},
};

constexpr MaterialSource specularGlossinessSources[] = {
    {"diffuse", specularGlossiness, "diffuseFactor"},
    {"diffuseMap", specularGlossiness, "diffuseTexture"},
    {"specular", specularGlossiness, "specularFactor"},
    {"glossiness", specularGlossiness, "glossinessFactor"},
    {"specularGlossinessMap", specularGlossiness, "specularGlossinessTexture"},
};

constexpr MaterialSource pbrSources[] = {
    {"metallic", core, "metallicFactor"},
    {"roughness", core, "roughnessFactor"},
    {"metallicRoughnessMap", core, "metallicRoughnessTexture"},
    {"ior", "KHR_materials_ior", "ior"},
    {"specular", "KHR_materials_specular", "specularFactor"},
    {"specularMap", "KHR_materials_specular", "specularTexture"},
    {"specularColor", "KHR_materials_specular", "specularColorFactor"},
    {"specularColorMap", "KHR_materials_specular", "specularColorTexture"},
    {"clearcoat", "KHR_materials_clearcoat", "clearcoatFactor"},
    {"clearcoatMap", "KHR_materials_clearcoat", "clearcoatTexture"},
    {"clearcoatRoughness", "KHR_materials_clearcoat", "clearcoatRoughnessFactor"},
    {"clearcoatRoughnessMap", "KHR_materials_clearcoat", "clearcoatRoughnessTexture"},
    {"clearcoatNormalMap", "KHR_materials_clearcoat", "clearcoatNormalTexture"},
    {"clearcoatNormalScale", "KHR_materials_clearcoat", "clearcoatNormalTexture", "scale"},
    {"sheenColor", "KHR_materials_sheen", "sheenColorFactor"},
    {"sheenColorMap", "KHR_materials_sheen", "sheenColorTexture"},
    {"sheenRoughness", "KHR_materials_sheen", "sheenRoughnessFactor"},
    {"sheenRoughnessMap", "KHR_materials_sheen", "sheenRoughnessTexture"},
    {"transmission", "KHR_materials_transmission", "transmissionFactor"},
    {"transmissionMap", "KHR_materials_transmission", "transmissionTexture"},
    {"thickness", "KHR_materials_volume", "thicknessFactor"},
    {"thicknessMap", "KHR_materials_volume", "thicknessTexture"},
    {"attenuationColor", "KHR_materials_volume", "attenuationColor"},
    {"attenuationDistance", "KHR_materials_volume", "attenuationDistance"},
    {"dispersion", "KHR_materials_dispersion", "dispersion"},
    {"iridescence", "KHR_materials_iridescence", "iridescenceFactor"},
    {"iridescenceMap", "KHR_materials_iridescence", "iridescenceTexture"},
    {"iridescenceIor", "KHR_materials_iridescence", "iridescenceIor"},
    {"iridescenceThicknessMin", "KHR_materials_iridescence", "iridescenceThicknessMinimum"},
    {"iridescenceThicknessMax", "KHR_materials_iridescence", "iridescenceThicknessMaximum"},
    {"iridescenceThicknessMap", "KHR_materials_iridescence", "iridescenceThicknessTexture"},
    {"anisotropy", "KHR_materials_anisotropy", "anisotropyStrength"},
    {"anisotropyRotation", "KHR_materials_anisotropy", "anisotropyRotation"},
    {"anisotropyMap", "KHR_materials_anisotropy", "anisotropyTexture"},
    {"diffuseTransmission", diffuseTransmission, "diffuseTransmissionFactor"},
    {"diffuseTransmissionMap", diffuseTransmission, "diffuseTransmissionTexture"},
    {"diffuseTransmissionColor", diffuseTransmission, "diffuseTransmissionColorFactor"},
    {"diffuseTransmissionColorMap", diffuseTransmission, "diffuseTransmissionColorTexture"},
};

std::vector<MaterialSource> joined(std::initializer_list<std::span<const MaterialSource>> lists) {
    std::vector<MaterialSource> all;
    for (const auto list : lists) all.insert(all.end(), list.begin(), list.end());
    return all;
}

} // namespace

JsonValue MaterialSource::findIn(const JsonValue& material) const {
    JsonValue holder = material;
    if (object) holder = object == core ? material[core] : material.extension(object);
    if (!key) return holder;
    return subkey ? holder[key][subkey] : holder[key];
}

std::string MaterialSource::path() const {
    std::string steps = object && object != core ? "extensions/" : "";
    for (const char* step : {object, key, subkey})
        if (step) steps.append(step).append("/");
    steps.pop_back();
    return steps;
}

ShadingModel shadingModelOf(const JsonValue& material) {
    if (material.extension(unlit)) return {Effect::unlit(), joined({colorSources})};
    if (material.extension(specularGlossiness))
        return {Effect::specularGlossiness(), joined({specularGlossinessSources, litSources})};
    return {Effect::pbr(), joined({colorSources, litSources, pbrSources})};
}

bool isMaterialExtension(std::string_view name) {
    const auto reads = [&](const MaterialSource& source) { return source.object && name == source.object; };
    return name == unlit || name == specularGlossiness || std::ranges::any_of(pbrSources, reads) ||
           std::ranges::any_of(litSources, reads);
}

UvPlacement readUvPlacement(const JsonValue& textureInfo) {
    const JsonValue json = textureInfo.extension("KHR_texture_transform");
    return {.offset = json["offset"].vector(glm::vec2(0)),
            .rotation = static_cast<float>(json["rotation"].number(0)),
            .scale = json["scale"].vector(glm::vec2(1))};
}

} // namespace sheaf::gltf
