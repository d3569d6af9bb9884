#include "loaders/opengex/materials.hpp"

#include "loaders/opengex/openddl_literals.hpp"
#include "loaders/opengex/transforms.hpp"

#include <algorithm>

namespace sheaf::opengex {
namespace {

/// What an `attrib` is called in one effect; null where that has no such thing.
struct Target {
    const char* parameter = nullptr;
    const char* map = nullptr;
};

struct Attribute {
    std::string_view name;
    Target classic, pbr;
    /// Whether a material that has it needs the pbr effect.
    bool physical = false;
};

// "metallic" and "ao" are not in the specification, but exporters write them.
constexpr Attribute attributes[] = {
    {"diffuse", {"diffuse", "diffuseMap"}, {"baseColor", "baseColorMap"}},
    {"specular", {"specular", "specularMap"}, {}},
    {"specular_power", {"specularPower"}, {}},
    {"emission", {"emissive", "emissiveMap"}, {"emissive", "emissiveMap"}},
    {"opacity", {nullptr, "opacityMap"}, {nullptr, "opacityMap"}},
    {"normal", {nullptr, "normalMap"}, {nullptr, "normalMap"}},
    {"height", {nullptr, "heightMap"}, {nullptr, "heightMap"}},
    {"occlusion", {nullptr, "occlusionMap"}, {nullptr, "occlusionMap"}},
    {"ao", {nullptr, "occlusionMap"}, {nullptr, "occlusionMap"}},
    {"roughness", {}, {"roughness", "roughnessMap"}, true},
    {"metalness", {}, {"metallic", "metallicMap"}, true},
    {"metallic", {}, {"metallic", "metallicMap"}, true},
    {"ior", {}, {"ior"}, true},
    {"clearcoat", {}, {"clearcoat", "clearcoatMap"}, true},
    {"clearcoat_roughness", {}, {"clearcoatRoughness", "clearcoatRoughnessMap"}},
    {"clearcoat_normal", {}, {nullptr, "clearcoatNormalMap"}},
    {"sheen", {}, {"sheenColor", "sheenColorMap"}, true},
    {"sheen_roughness", {}, {"sheenRoughness", "sheenRoughnessMap"}},
};

const Attribute* attributeOf(const Structure& structure) {
    const auto* found = std::ranges::find(attributes, structure.text("attrib"), &Attribute::name);
    return found == std::end(attributes) ? nullptr : found;
}

float grey(const glm::vec4& color) {
    return (color.r + color.g + color.b) / 3;
}

/// An attribute may be given as a colour or as one number.
std::optional<glm::vec4> findFactor(const Structure& material, std::string_view attribute) {
    if (const auto param = findParam(material, attribute)) return glm::vec4(glm::vec3(static_cast<float>(*param)), 1);
    return findColor(material, attribute);
}

void setParameter(MaterialDescription& description, const char* name, const glm::vec4& value) {
    const Effect& effect = *description.effect;
    const ParameterType type = effect.description().parameters[effect.parameterIndex(name)].defaultValue.type;
    ParameterValue& parameter = description.parameters[name] = value;
    if (type == ParameterType::Vec3) parameter = glm::vec3(value);
    if (type == ParameterType::Float) parameter = value.r == value.g && value.r == value.b ? value.r : grey(value);
}

Wrap readWrap(std::string_view address) {
    if (address == "clamp" || address == "border") return Wrap::Clamp;
    return address == "mirror" ? Wrap::Mirror : Wrap::Repeat;
}

Texture readTexture(const Structure& structure, const Metrics& metrics) {
    Transform transform;
    for (const Structure* child : structure.children)
        if (isTransform(*child)) transform = transform * readStep(*child, metrics).transform();
    if (!transform.isFinite()) structure.reject("has a transform that is not finite");
    return {
        .sampler = {readWrap(structure.text("x_address")), readWrap(structure.text("y_address"))},
        .uvSet = static_cast<int>(structure.index("texcoord")),
        .transform = {glm::vec2(transform.basis[0]), glm::vec2(transform.basis[1]), glm::vec2(transform.translation)}};
}

/// Opacity scales the surface, and transparency what shows through it. One alpha stands for both.
void applyOpacity(const Structure& material, MaterialDescription& description, const char* colorName) {
    glm::vec4 color = findFactor(material, "diffuse").value_or(glm::vec4(1));
    color.a *= std::min(grey(findFactor(material, "opacity").value_or(glm::vec4(1))),
                        1 - grey(findFactor(material, "transparency").value_or(glm::vec4(0))));
    color.a = std::clamp(color.a, 0.0f, 1.0f);
    description.parameters[colorName] = color;
    const bool blends = color.a < 1 || description.textures.contains("opacityMap");
    if (blends) description.alphaMode = AlphaMode::Blend;
    description.doubleSided = material.flag("two_sided", blends);
}

} // namespace

PendingMaterial readMaterial(const Source& source, const Structure& material, std::vector<ImageRequest>& requests) {
    const bool physical = std::ranges::any_of(material.children, [](const Structure* child) {
        const Attribute* attribute = attributeOf(*child);
        return attribute && attribute->physical;
    });
    const auto targetOf = [&](const Attribute& attribute) { return physical ? attribute.pbr : attribute.classic; };
    PendingMaterial result{{.name = nameOf(material), .effect = physical ? Effect::pbr() : Effect::classic()}};
    MaterialDescription& description = result.description;

    for (const Structure* texture : material.all("Texture")) {
        const Attribute* attribute = attributeOf(*texture);
        const Target target = attribute ? targetOf(*attribute) : Target();
        if (!target.map || texture->index("texcoord") > 1) {
            source.context.warn(concat("line ", texture->line, ": the \"", texture->text("attrib"),
                                       "\" texture is left out: ",
                                       target.map ? "it needs a UV set beyond the first two" : "there is no such map"));
            continue;
        }
        if (texture->find("Animation"))
            source.context.warn(concat("line ", texture->line, ": the animation of a texture is left out"));
        description.textures[target.map] = readTexture(*texture, source.metrics);
        result.images[target.map] = requests.size();
        requests.push_back({{.name = nameToUtf8(openddl::restoreBackslashes(texture->string())), .isImage = true}});
        // A texture is multiplied by its factor, so with none given it stands alone.
        if (target.parameter) setParameter(description, target.parameter, glm::vec4(1));
    }
    for (const Attribute& attribute : attributes) {
        const char* parameter = targetOf(attribute).parameter;
        if (const auto factor = findFactor(material, attribute.name); factor && parameter)
            setParameter(description, parameter, *factor);
    }
    applyOpacity(material, description, targetOf(attributes[0]).parameter);
    return result;
}

} // namespace sheaf::opengex
