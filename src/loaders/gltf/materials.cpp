#include "loaders/gltf/materials.hpp"

#include "core/percent_encoding.hpp"
#include "loaders/gltf/uri.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf::gltf {
namespace {

/// Where in a glTF material a parameter or a map of an effect is found.
struct Source {
    const char* name;   ///< In the effect. Those of maps end in "Map".
    const char* object; ///< An extension, a member of the material, or null for the material itself.
    const char* key;
    const char* subkey = nullptr;
};

constexpr const char* core = "pbrMetallicRoughness";
constexpr const char* specularGlossiness = "KHR_materials_pbrSpecularGlossiness";
constexpr const char* unlit = "KHR_materials_unlit";

constexpr Source colorSources[] = {
    {"baseColor", core, "baseColorFactor"},
    {"baseColorMap", core, "baseColorTexture"},
};

constexpr Source litSources[] = {
    {"emissive", nullptr, "emissiveFactor"},
    {"emissiveMap", nullptr, "emissiveTexture"},
    {"emissiveStrength", "KHR_materials_emissive_strength", "emissiveStrength"},
    {"normalMap", nullptr, "normalTexture"},
    {"normalScale", nullptr, "normalTexture", "scale"},
    {"occlusionMap", nullptr, "occlusionTexture"},
    {"occlusionStrength", nullptr, "occlusionTexture", "strength"},
};

constexpr Source specularGlossinessSources[] = {
    {"diffuse", specularGlossiness, "diffuseFactor"},
    {"diffuseMap", specularGlossiness, "diffuseTexture"},
    {"specular", specularGlossiness, "specularFactor"},
    {"glossiness", specularGlossiness, "glossinessFactor"},
    {"specularGlossinessMap", specularGlossiness, "specularGlossinessTexture"},
};

constexpr Source pbrSources[] = {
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
};

JsonValue find(const JsonValue& material, const Source& source) {
    JsonValue object = material;
    if (source.object) object = source.object == core ? material[core] : material.extension(source.object);
    return source.subkey ? object[source.key][source.subkey] : object[source.key];
}

ParameterValue readParameter(const JsonValue& json, const Effect& effect, const char* name) {
    switch (effect.description().parameters[effect.parameterIndex(name)].defaultValue.type) {
    case ParameterType::Vec4: return json.vector(glm::vec4(0));
    case ParameterType::Vec3: return json.vector(glm::vec3(0));
    default: return json.number();
    }
}

AlphaMode readAlphaMode(const JsonValue& json) {
    const std::string_view mode = json.text("OPAQUE");
    if (mode == "MASK") return AlphaMode::Mask;
    if (mode == "BLEND") return AlphaMode::Blend;
    if (mode != "OPAQUE") json.reject("must be OPAQUE, MASK or BLEND");
    return AlphaMode::Opaque;
}

Sampler readSampler(const JsonValue& json) {
    enum : std::uint64_t {
        Nearest = 9728,
        Linear,
        NearestMipmapNearest = 9984,
        LinearMipmapNearest,
        NearestMipmapLinear,
        ClampToEdge = 33071,
        MirroredRepeat = 33648,
    };
    const auto wrap = [](std::uint64_t code) {
        if (code == ClampToEdge) return Wrap::Clamp;
        return code == MirroredRepeat ? Wrap::Mirror : Wrap::Repeat;
    };
    Sampler sampler{wrap(json["wrapS"].whole(0)), wrap(json["wrapT"].whole(0))};
    const std::uint64_t minify = json["minFilter"].whole(0);
    if (json["magFilter"].whole(0) == Nearest) sampler.magnify = Filter::Nearest;
    if (minify == Nearest || minify == NearestMipmapNearest || minify == NearestMipmapLinear)
        sampler.minify = Filter::Nearest;
    if (minify == Nearest || minify == Linear) sampler.mipmaps = MipFilter::None;
    if (minify == NearestMipmapNearest || minify == LinearMipmapNearest) sampler.mipmaps = MipFilter::Nearest;
    return sampler;
}

/// `KHR_texture_transform` works with V down, so it goes between two flips.
glm::mat3x2 readUvTransform(const JsonValue& json) {
    const glm::vec2 offset = json["offset"].vector(glm::vec2(0)), scale = json["scale"].vector(glm::vec2(1));
    const auto angle = static_cast<float>(json["rotation"].number(0));
    const glm::mat3 downwards({scale.x * glm::vec2(std::cos(angle), -std::sin(angle)), 0},
                              {scale.y * glm::vec2(std::sin(angle), std::cos(angle)), 0}, {offset, 1});
    const glm::mat3 flip({1, 0, 0}, {0, -1, 0}, {0, 1, 1});
    return glm::mat3x2(flip * downwards * flip);
}

} // namespace

bool isMaterialExtension(std::string_view name) {
    const auto reads = [&](const Source& source) { return source.object && name == source.object; };
    return name == unlit || name == specularGlossiness || std::ranges::any_of(pbrSources, reads) ||
           std::ranges::any_of(litSources, reads);
}

MaterialReader::MaterialReader(Asset& asset)
    : asset_(asset), materials_(asset.root["materials"].items()), textures_(asset.root["textures"].items()),
      samplers_(asset.root["samplers"].items()), images_(asset.root["images"].items()) {}

std::size_t MaterialReader::add(const JsonValue& reference) {
    const ModelIndex index = reference ? ModelIndex(reference.index(materials_.size())) : std::nullopt;
    const auto [entry, isNew] = pendingOf_.try_emplace(index, pending_.size());
    if (isNew) pending_.push_back(describe(index ? materials_[*index] : JsonValue()));
    return entry->second;
}

std::vector<std::shared_ptr<Material>> MaterialReader::create() {
    return createMaterials(std::move(pending_), requests_, asset_.context);
}

PendingMaterial MaterialReader::describe(const JsonValue& json) {
    PendingMaterial material{{.name = std::string(json["name"].text("")),
                              .alphaMode = readAlphaMode(json["alphaMode"]),
                              .alphaCutoff = static_cast<float>(json["alphaCutoff"].number(0.5)),
                              .doubleSided = json["doubleSided"].flag(false)}};
    MaterialDescription& description = material.description;
    const auto read = [&](std::span<const Source> sources) {
        for (const Source& source : sources) {
            const JsonValue value = find(json, source);
            if (!value) continue;
            if (std::string_view(source.name).ends_with("Map"))
                addTexture(material, source.name, value);
            else
                description.parameters[source.name] = readParameter(value, *description.effect, source.name);
        }
    };
    if (json.extension(unlit)) {
        description.effect = Effect::unlit();
        read(colorSources);
    } else if (json.extension(specularGlossiness)) {
        description.effect = Effect::specularGlossiness();
        read(specularGlossinessSources);
        read(litSources);
    } else {
        // The only two whose defaults in glTF are not the effect's.
        description.parameters = {{"metallic", 1.0}, {"roughness", 1.0}};
        read(colorSources);
        read(litSources);
        read(pbrSources);
    }
    return material;
}

void MaterialReader::addTexture(PendingMaterial& material, const char* map, const JsonValue& info) {
    const JsonValue& json = textures_[info["index"].index(textures_.size())];
    const JsonValue transform = info.extension("KHR_texture_transform");
    const std::uint64_t uvSet = transform["texCoord"].whole(info["texCoord"].whole(0));
    JsonValue source = json["source"];
#if SHEAF_WITH_WEBP
    if (const JsonValue webp = json.extension("EXT_texture_webp")["source"]) source = webp;
#endif
    if (uvSet > 1 || !source) {
        asset_.context.warn(concat("the ", map, " of material \"", material.description.name, "\" is left out: ",
                                   source ? "it needs a UV set beyond the first two"
                                          : "it has no image in a format that this build reads"));
        return;
    }
    Texture& texture = material.description.textures[map];
    texture.uvSet = static_cast<int>(uvSet);
    if (transform) texture.transform = readUvTransform(transform);
    if (const JsonValue sampler = json["sampler"])
        texture.sampler = readSampler(samplers_[sampler.index(samplers_.size())]);
    material.images[map] = requestImage(source.index(images_.size()));
}

std::size_t MaterialReader::requestImage(std::uint32_t index) {
    const auto [entry, isNew] = requestOf_.try_emplace(index, requests_.size());
    if (isNew) {
        const JsonValue uri = images_[index]["uri"], view = images_[index]["bufferView"];
        ImageRequest request{.file = {.isImage = true}, .embedded = view ? asset_.view(view) : decodeDataUri(uri)};
        request.file.name = request.embedded ? concat("images[", index, "]") : decodePercents(uri.text());
        requests_.push_back(std::move(request));
    }
    return entry->second;
}

} // namespace sheaf::gltf
