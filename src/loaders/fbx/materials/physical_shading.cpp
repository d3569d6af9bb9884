#include "loaders/fbx/materials/shading.hpp"

// Arnold's and Maya's Standard Surface, Stingray PBS, OpenPBR, and 3ds Max's Physical, PBR and glTF materials call the
// same few things by many names. Each is looked up here by all of them.
namespace sheaf::fbx {
namespace {

using Names = std::initializer_list<std::string_view>;

/// `3dsMax|Parameters|base_color` and `Maya|baseColor` both become `basecolor`.
std::string plainName(std::string_view name) {
    std::string plain;
    for (const char c : name.substr(name.rfind('|') + 1))
        if (c != '_') plain += toLower(c);
    return plain;
}

class Parameters {
public:
    explicit Parameters(const Object& material) {
        for (const Property& property : material.properties.own())
            if (isCustom(property.name))
                if (const auto value = property.vector()) values_.try_emplace(plainName(property.name), *value);
        for (const Link& link : material.sources)
            if (isCustom(link.property)) addMap(link.property);
    }

    [[nodiscard]] std::optional<glm::dvec3> vector(Names names) const {
        for (const std::string_view name : names)
            if (const auto found = values_.find(name); found != values_.end()) return found->second;
        return {};
    }
    [[nodiscard]] double number(Names names, double usual) const { return vector(names).value_or(glm::dvec3(usual)).x; }
    [[nodiscard]] double share(Names names, double usual) const { return std::clamp(number(names, usual), 0.0, 1.0); }

    /// Adds the properties by those names that have a texture.
    void findMaps(Names names, MapRole role, ShadingModel& model) const {
        for (const std::string_view name : names)
            if (const auto found = maps_.find(name); found != maps_.end())
                model.mapSlots.emplace_back(found->second, role);
    }

private:
    static bool isCustom(std::string_view name) { return name.starts_with("Maya|") || name.starts_with("3dsMax|"); }

    /// The slots `TEX_color_map` and `base_color_map` have the switches `use_color_map` and `base_color_map_on`.
    void addMap(std::string_view property) {
        std::string name = plainName(property);
        if (name.starts_with("tex")) name.erase(0, 3);
        if (number({"use" + name, name + "on"}, 1) == 0) return;
        if (name.ends_with("map")) name.resize(name.size() - 3);
        maps_.try_emplace(name, property);
    }

    std::map<std::string, glm::dvec3, std::less<>> values_;
    std::map<std::string, std::string_view, std::less<>> maps_;
};

void readRoughness(const Parameters& parameters, ShadingModel& model) {
    const Names names = {"specularroughness", "roughness", "glossiness"};
    const bool isGlossiness = parameters.number({"roughnessinv", "useglossiness"}, 0) == 1;
    const double value = parameters.share(names, 0.5);
    model.material.physical["roughness"] = isGlossiness ? 1 - value : value;
    parameters.findMaps(names, isGlossiness ? MapRole::Glossiness : MapRole::Roughness, model);
}

void readEmission(const Parameters& parameters, ShadingModel& model) {
    const Names colorNames = {"emissioncolor", "emitcolor", "emissive"};
    double strength = parameters.number({"emission", "emissionweight", "emissiveintensity"}, 1);
    // In nits. A screen's white is about this bright, and 3ds Max's default emission is as bright as its white.
    if (const auto nits = parameters.vector({"emissionluminance"})) strength *= nits->x / 1000;
    if (const auto nits = parameters.vector({"emitluminance"})) strength *= nits->x / 1500;
    if (strength <= 0) return;
    model.material.emissive = parameters.vector(colorNames).value_or(glm::dvec3(0)) * strength;
    model.emissiveBesideMap = glm::vec3(static_cast<float>(strength));
    parameters.findMaps(colorNames, MapRole::Emissive, model);
    parameters.findMaps({"emission"}, MapRole::Emissive, model);
}

/// Each makes a material cost more, so only those that show are set.
void readLayers(const Parameters& parameters, std::map<std::string, ParameterValue>& pbr) {
    if (const double coat = parameters.share({"coat", "coating", "coatweight"}, 0); coat > 0) {
        const double roughness = parameters.share({"coatroughness"}, 0);
        pbr["clearcoat"] = coat;
        pbr["clearcoatRoughness"] = parameters.number({"coatroughnessinv"}, 0) == 1 ? 1 - roughness : roughness;
    }
    if (const double sheen = parameters.share({"sheen", "fuzzweight"}, 0); sheen > 0) {
        pbr["sheenColor"] = glm::vec3(parameters.vector({"sheencolor", "fuzzcolor"}).value_or(glm::dvec3(1)) * sheen);
        pbr["sheenRoughness"] = parameters.share({"sheenroughness", "fuzzroughness"}, 0.3);
    }
    if (const double clear = parameters.share({"transmission", "transparency", "transmissionweight"}, 0); clear > 0) {
        pbr["transmission"] = clear;
        pbr["ior"] = std::max(parameters.number({"specularior", "transior", "ior"}, 1.5), 1.0);
    }
    // 3ds Max's specular-glossiness material has no metalness, and a colour by this name.
    const bool hasSpecularColor = parameters.vector({"glossiness"}).has_value();
    if (const double specular = parameters.share({"specular", "specularweight", "reflectivity"}, 1);
        specular < 1 && !hasSpecularColor)
        pbr["specular"] = specular;
}

} // namespace

std::optional<ShadingModel> readPhysicalShading(const Object& material) {
    const Parameters parameters(material);
    const auto baseColor = parameters.vector({"basecolor"});
    if (!baseColor) return {};

    // Light that passes through takes the transmission's colour in these models, and the base colour in Sheaf's.
    const glm::dvec3 color = glm::mix(*baseColor * parameters.share({"base", "baseweight"}, 1),
                                      parameters.vector({"transmissioncolor", "transcolor"}).value_or(*baseColor),
                                      parameters.share({"transmission", "transparency", "transmissionweight"}, 0));
    const glm::dvec3 opacity = parameters.vector({"opacity", "geometryopacity"}).value_or(glm::dvec3(1));
    ShadingModel model;
    model.material = {.shading = Shading::Physical,
                      .color = color,
                      .colorTintsMap = false,
                      .opacity = static_cast<float>(glm::dot(opacity, glm::dvec3(1.0 / 3)))};
    model.reliefStrength = static_cast<float>(parameters.number({"normalcamerafactor"}, 1));

    const Names metalNames = {"metalness", "metallic", "basemetalness"};
    model.material.physical["metallic"] = parameters.share(metalNames, 0);
    parameters.findMaps(metalNames, MapRole::Metallic, model);
    parameters.findMaps({"basecolor", "color"}, MapRole::Color, model);
    parameters.findMaps({"normalcamera", "normal", "norm", "geometrynormal", "bump"}, MapRole::Normal, model);
    parameters.findMaps({"ao", "ambientocclusion"}, MapRole::Occlusion, model);
    parameters.findMaps({"opacity", "geometryopacity", "cutout", "alpha"}, MapRole::Opacity, model);
    readRoughness(parameters, model);
    readEmission(parameters, model);
    readLayers(parameters, model.material.physical);
    return model;
}

} // namespace sheaf::fbx
