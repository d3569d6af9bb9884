#include <sheaf/resource/effect.hpp>

namespace sheaf {
namespace {

constexpr MapContent data = MapContent::Data;

std::shared_ptr<const Effect> makeEffect(const char* name, const char* file, std::vector<EffectParameter> parameters,
                                         std::vector<EffectMap> maps, std::vector<Technique> techniques = {}) {
    parameters.insert(parameters.end(), {{"billboard", 0, "BILLBOARD"},
                                         {"lineWidth", 1.0, "WIDE_LINES"},
                                         {"pointSize", 2.0, "POINT_SIZE"},
                                         {"solidShadow", false, "SOLID_SHADOW"},
                                         {"pointDiameter", 0.0, "POINT_DIAMETER"}});
    return std::make_shared<const Effect>(EffectDescription{.name = name,
                                                            .surface = std::make_shared<Shader>(Shader::builtin(file)),
                                                            .parameters = std::move(parameters),
                                                            .maps = std::move(maps),
                                                            .techniques = std::move(techniques)});
}

/// For those with a base colour, which a `ColorMap` can replace.
std::shared_ptr<const Effect> makeColoredEffect(const char* name, const char* file,
                                                std::vector<EffectParameter> parameters, std::vector<EffectMap> maps) {
    parameters.insert(parameters.end(), {{"scalarRange", glm::vec2(0), "SCALAR_COLORS"}, {"scalarBands", 0}});
    maps.push_back({"scalarMap"});
    return makeEffect(name, file, std::move(parameters), std::move(maps));
}

EffectMap normalMap(const char* name) {
    return {name, data, {0.5f, 0.5f, 1, 1}};
}

} // namespace

// Maps are listed from the most to the least visible: the last are given up first where samplers run out. Files may
// name a map by its position, so a new one goes at the end.

std::shared_ptr<const Effect> Effect::pbr() {
    static const auto effect = makeColoredEffect("pbr", "sheaf/effects/pbr.glsl",
                                                 {{"baseColor", glm::vec4(1)},
                                                  {"metallic", 0.0},
                                                  {"roughness", 0.5},
                                                  {"normalScale", 1.0},
                                                  {"emissive", glm::vec3(0), "EMISSIVE"},
                                                  {"emissiveStrength", 1.0},
                                                  {"occlusionStrength", 1.0},
                                                  {"parallax", 0.04},
                                                  {"ior", 1.5, "SPECULAR"},
                                                  {"specular", 1.0, "SPECULAR"},
                                                  {"specularColor", glm::vec3(1), "SPECULAR"},
                                                  {"clearcoat", 0.0, "CLEARCOAT"},
                                                  {"clearcoatRoughness", 0.0},
                                                  {"clearcoatNormalScale", 1.0},
                                                  {"sheenColor", glm::vec3(0), "SHEEN"},
                                                  {"sheenRoughness", 0.0},
                                                  {"transmission", 0.0, "TRANSMISSION"},
                                                  {"thickness", 0.0},
                                                  {"dispersion", 0.0, "DISPERSION"},
                                                  {"attenuationColor", glm::vec3(1)},
                                                  {"attenuationDistance", 0.0},
                                                  {"iridescence", 0.0, "IRIDESCENCE"},
                                                  {"iridescenceIor", 1.3},
                                                  {"iridescenceThicknessMin", 100.0},
                                                  {"iridescenceThicknessMax", 400.0},
                                                  {"anisotropy", 0.0, "ANISOTROPY"},
                                                  {"anisotropyRotation", 0.0},
                                                  {"diffuseTransmission", 0.0, "DIFFUSE_TRANSMISSION"},
                                                  {"diffuseTransmissionColor", glm::vec3(1)},
                                                  {"lightMapIntensity", 1.0}},
                                                 {{"baseColorMap"},
                                                  normalMap("normalMap"),
                                                  {"metallicRoughnessMap", data},
                                                  {"emissiveMap"},
                                                  {"occlusionMap", data},
                                                  {"metallicMap", data},
                                                  {"roughnessMap", data},
                                                  {"opacityMap", MapContent::Opacity},
                                                  {"heightMap", data},
                                                  {"transmissionMap", data},
                                                  {"clearcoatMap", data},
                                                  {"sheenColorMap"},
                                                  {"specularColorMap"},
                                                  {"anisotropyMap", data, {1, 0.5f, 1, 1}},
                                                  {"iridescenceMap", data},
                                                  {"iridescenceThicknessMap", data},
                                                  {"thicknessMap", data},
                                                  {"specularMap", data},
                                                  normalMap("clearcoatNormalMap"),
                                                  {"clearcoatRoughnessMap", data},
                                                  {"sheenRoughnessMap", data},
                                                  {"diffuseTransmissionMap", data},
                                                  {"diffuseTransmissionColorMap"},
                                                  {"lightMap"}});
    return effect;
}

std::shared_ptr<const Effect> Effect::specularGlossiness() {
    static const auto effect = makeColoredEffect("specular-glossiness", "sheaf/effects/specular_glossiness.glsl",
                                                 {{"diffuse", glm::vec4(1)},
                                                  {"specular", glm::vec3(1)},
                                                  {"glossiness", 1.0},
                                                  {"emissive", glm::vec3(0), "EMISSIVE"},
                                                  {"emissiveStrength", 1.0},
                                                  {"normalScale", 1.0},
                                                  {"occlusionStrength", 1.0},
                                                  {"lightMapIntensity", 1.0}},
                                                 {{"diffuseMap"},
                                                  normalMap("normalMap"),
                                                  {"specularGlossinessMap"},
                                                  {"emissiveMap"},
                                                  {"occlusionMap", data},
                                                  {"lightMap"}});
    return effect;
}

std::shared_ptr<const Effect> Effect::classic() {
    static const auto effect = makeColoredEffect("classic", "sheaf/effects/classic.glsl",
                                                 {{"diffuse", glm::vec4(1)},
                                                  {"specular", glm::vec3(0)},
                                                  {"specularPower", 32.0},
                                                  {"ambient", glm::vec3(1)},
                                                  {"normalScale", 1.0},
                                                  {"emissive", glm::vec3(0), "EMISSIVE"},
                                                  {"parallax", 0.04},
                                                  {"bumpScale", 1.0},
                                                  {"lightMapIntensity", 1.0}},
                                                 {{"diffuseMap"},
                                                  normalMap("normalMap"),
                                                  {"specularMap"},
                                                  {"heightMap", data},
                                                  {"detailMap", data, {0.5f, 0.5f, 0.5f, 1}},
                                                  {"emissiveMap"},
                                                  {"opacityMap", MapContent::Opacity},
                                                  {"bumpMap", data},
                                                  {"occlusionMap", data},
                                                  {"lightMap"}});
    return effect;
}

std::shared_ptr<const Effect> Effect::unlit() {
    static const auto effect =
        makeColoredEffect("unlit", "sheaf/effects/unlit.glsl", {{"baseColor", glm::vec4(1)}}, {{"baseColorMap"}});
    return effect;
}

std::shared_ptr<const Effect> Effect::shadowCatcher() {
    static const auto effect = makeEffect("shadow-catcher", "sheaf/effects/shadow_catcher.glsl",
                                          {{"color", glm::vec4(0, 0, 0, 0.6f)}, {"borderFade", 0.f}}, {},
                                          {{.defines = {"SHADOW_CATCHER", "ALPHA_BLEND"}}});
    return effect;
}

std::shared_ptr<const Effect> Effect::builtin(std::string_view name) {
    for (const auto& effect : {pbr(), specularGlossiness(), classic(), unlit(), shadowCatcher()})
        if (effect->name() == name) return effect;
    return nullptr;
}

} // namespace sheaf
