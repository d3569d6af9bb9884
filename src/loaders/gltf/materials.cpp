#include "loaders/gltf/materials.hpp"

#include "core/percent_encoding.hpp"
#include "loaders/build_options.hpp"
#include "loaders/gltf/material_sources.hpp"
#include "loaders/gltf/uri.hpp"

namespace sheaf::gltf {
namespace {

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

/// A texture's image in the format of an extension that this build reads, or else its plain one.
JsonValue chooseImage(const JsonValue& texture) {
    constexpr std::string_view extensions[] = {
#if SHEAF_WITH_WEBP
        "EXT_texture_webp",
#endif
#if SHEAF_WITH_AVIF
        "EXT_texture_avif",
#endif
        "KHR_texture_basisu",
    };
    for (const std::string_view extension : extensions)
        if (const JsonValue source = texture.extension(extension)["source"]) return source;
    return texture["source"];
}

} // namespace

MaterialReader::MaterialReader(Asset& asset)
    : asset_(asset), materials_(asset.root["materials"].items()), textures_(asset.root["textures"].items()),
      samplers_(asset.root["samplers"].items()), images_(asset.root["images"].items()) {}

ModelIndex MaterialReader::add(const JsonValue& reference) {
    const ModelIndex index = reference ? ModelIndex(reference.index(materials_.size())) : std::nullopt;
    if (pendingOf_.try_emplace(index, pending_.size()).second)
        pending_.push_back(describe(index ? materials_[*index] : JsonValue()));
    return index;
}

UsedMaterials MaterialReader::create() {
    const auto made = createMaterials(std::move(pending_), requests_, asset_.context);
    UsedMaterials materials;
    for (const auto& [index, position] : pendingOf_) materials[index] = made[position];
    return materials;
}

PendingMaterial MaterialReader::describe(const JsonValue& json) {
    PendingMaterial material{{.name = std::string(json["name"].text("")),
                              .alphaMode = readAlphaMode(json["alphaMode"]),
                              .alphaCutoff = static_cast<float>(json["alphaCutoff"].number(0.5)),
                              .doubleSided = json["doubleSided"].flag(false)}};
    MaterialDescription& description = material.description;
    const auto [effect, sources] = shadingModelOf(json);
    description.effect = effect;
    // The only two whose defaults in glTF are not the effect's.
    if (effect == Effect::pbr()) description.parameters = {{"metallic", 1.0}, {"roughness", 1.0}};
    for (const MaterialSource& source : sources) {
        const JsonValue value = source.findIn(json);
        if (!value) continue;
        if (source.isMap())
            addTexture(material, source.name, value);
        else
            description.parameters[source.name] = readParameter(value, *effect, source.name);
    }
    return material;
}

void MaterialReader::addTexture(PendingMaterial& material, const char* map, const JsonValue& info) {
    const JsonValue& json = textures_[info["index"].index(textures_.size())];
    const JsonValue transform = info.extension("KHR_texture_transform");
    const std::uint64_t uvSet = transform["texCoord"].whole(info["texCoord"].whole(0));
    const JsonValue source = chooseImage(json);
    if (uvSet > 1 || !source) {
        asset_.context.warn(concat("the ", map, " of material \"", material.description.name, "\" is left out: ",
                                   source ? "it needs a UV set beyond the first two"
                                          : "it has no image in a format that this build reads"));
        return;
    }
    Texture& texture = material.description.textures[map];
    texture.uvSet = static_cast<int>(uvSet);
    if (transform) texture.transform = readUvPlacement(info).transform();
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
