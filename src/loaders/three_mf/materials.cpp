#include "loaders/three_mf/materials.hpp"

namespace sheaf::three_mf {
namespace {

double fraction(float value) {
    return std::clamp(value, 0.0f, 1.0f);
}

void describeFinish(const Finish& finish, MaterialDescription& description) {
    auto& parameters = description.parameters;
    if (finish.kind == Finish::Kind::Specular) {
        description.effect = Effect::specularGlossiness();
        parameters["specular"] = finish.specular;
        parameters["glossiness"] = fraction(1 - finish.roughness);
        return;
    }
    parameters["roughness"] = fraction(finish.roughness);
    parameters["metallic"] = fraction(finish.metallic);
    if (finish.kind != Finish::Kind::Translucent) return;
    parameters["transmission"] = 1.0;
    parameters["ior"] = std::clamp<double>(finish.refractiveIndex, 1, 4);
}

/// Attenuation is by the metre, and the file does not say how thick an object is. This tints it as a centimetre would.
glm::vec3 tintOf(const Finish& finish) {
    constexpr float thickness = 0.01f;
    return finish.tint * glm::exp(-thickness * glm::max(finish.attenuation, 0.0f));
}

/// A finish's two maps in the one image that its effect takes. They may be the same, and then use other channels.
std::shared_ptr<Image> packFinishMaps(Finish::Kind kind, const Image& first, const Image& second) {
    const bool isShared = &first == &second;
    const ImageFormat format{first.width(), first.height()};
    std::vector<std::byte> pixels;
    pixels.reserve(format.totalBytes());
    for (std::int64_t y = 0; y < format.height; ++y) {
        for (std::int64_t x = 0; x < format.width; ++x) {
            const glm::vec4 a = first.pixel(static_cast<int>(x), static_cast<int>(y));
            const glm::vec4 b = second.pixel(static_cast<int>(x * second.width() / format.width),
                                             static_cast<int>(y * second.height() / format.height));
            const glm::vec4 packed = kind == Finish::Kind::Specular ? glm::vec4(glm::vec3(a), isShared ? b.a : b.r)
                                                                    : glm::vec4(1, b.r, isShared ? a.g : a.r, 1);
            for (int i = 0; i < 4; ++i)
                pixels.push_back(static_cast<std::byte>(std::lround(fraction(packed[i]) * 255)));
        }
    }
    return std::make_shared<Image>(format, std::move(pixels));
}

} // namespace

void loadTextures(ModelParts& parts, const Package& package, LoadContext& context) {
    std::map<PartIndex, std::vector<SourceTexture*>> users;
    for (auto& [index, part] : parts) {
        for (auto& [id, source] : part.properties.textures) {
            if (const std::optional<PartIndex> file = package.find(source.path, index))
                users[*file].push_back(&source);
            else
                context.warn(concat("a texture is left out: \"", source.path, "\" is not in the package"));
        }
    }
    std::vector<ImageRequest> requests;
    requests.reserve(users.size());
    for (const auto& [file, sources] : users) requests.push_back({{package.nameOf(file)}, package.read(file)});
    const std::vector<std::shared_ptr<Image>> images = context.loadImages(requests);
    auto image = images.begin();
    for (const auto& [file, sources] : users) {
        for (SourceTexture* source : sources) source->texture.image = *image;
        // What is blended from an image may be as large as the image, however well that was compressed.
        if (*image) package.budget().credit((*image)->format().totalBytes() / 100);
        ++image;
    }
}

std::shared_ptr<Material> Materials::of(const Surface& surface, const Properties& properties) {
    std::shared_ptr<Material>& material = materials_[surface];
    if (material) return material;
    MaterialDescription description = describe(surface);
    if (surface.finish && surface.finish->maps && surface.texture) addFinishMaps(surface, properties, description);
    return material = context_.createMaterial(description);
}

MaterialDescription Materials::describe(const Surface& surface) const {
    // Slicers save meshes as they got them, with any faces that are turned over.
    MaterialDescription description{.name = std::string(surface.name), .doubleSided = true};
    glm::vec4 color = plainGrey;
    if (surface.color) {
        const auto [red, green, blue, alpha] = *surface.color;
        color = {red, green, blue, alpha};
    } else if (const auto& colors = project_.filamentColors; surface.filament - 1 < colors.size()) {
        description.name = concat("filament ", surface.filament);
        color = {glm::vec3(colors[surface.filament - 1].value_or(plainGrey)), 1};
    }
    if (description.name.empty()) description.name = "default";
    if (surface.finish) {
        describeFinish(*surface.finish, description);
        color *= glm::vec4(tintOf(*surface.finish), 1);
    }
    const std::string colorName = description.effect == Effect::pbr() ? "baseColor" : "diffuse";
    description.parameters[colorName] = color;
    if (surface.texture) description.textures[colorName + "Map"] = *surface.texture;
    if (surface.blends || color.a < 1) description.alphaMode = AlphaMode::Blend;
    return description;
}

void Materials::addFinishMaps(const Surface& surface, const Properties& properties, MaterialDescription& description) {
    const auto imageOf = [&](ResourceId id) -> const Image* {
        const auto found = properties.textures.find(id);
        if (found != properties.textures.end()) return found->second.texture.image.get();
        context_.warn(concat("a texture is left out: a display property names texture ", id, ", which is not there"));
        return nullptr;
    };
    const Finish& finish = *surface.finish;
    const Image *first = imageOf(finish.maps->first), *second = imageOf(finish.maps->second);
    if (!first || !second) return;
    std::shared_ptr<Image>& packed = finishMaps_[{finish.kind, first, second}];
    if (!packed) {
        budget_.spend(std::uint64_t(first->width()) * first->height(), 4);
        packed = packFinishMaps(finish.kind, *first, *second);
    }
    const char* name = finish.kind == Finish::Kind::Specular ? "specularGlossinessMap" : "metallicRoughnessMap";
    description.textures[name] = {.image = packed, .sampler = surface.texture->sampler};
}

} // namespace sheaf::three_mf
