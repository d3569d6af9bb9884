#include "loaders/common/source_material.hpp"

#include "loaders/common/image_content.hpp"
#include "loaders/common/mesh_repair.hpp"

#include <sheaf/core/color.hpp>

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace sheaf {
namespace {

constexpr glm::vec3 black(0), white(1);

/// Gives every map its image, or null. A file that many materials name is asked for, and reported, once.
void loadImages(std::span<SourceMaterial> sources, LoadContext& context) {
    std::vector<ImageRequest> requests;
    std::map<std::pair<std::string, std::filesystem::path>, std::size_t> requestOf;
    std::vector<std::pair<Texture*, std::size_t>> waiting;
    for (SourceMaterial& source : sources) {
        for (auto& [role, map] : source.maps) {
            if (map.texture.image) continue;
            FileReference& file = map.request.file;
            file.isImage = true;
            const auto [entry, isNew] = requestOf.try_emplace({file.name, file.from}, requests.size());
            if (isNew) requests.push_back(map.request);
            waiting.emplace_back(&map.texture, entry->second);
        }
    }
    const auto images = context.loadImages(requests);
    for (const auto& [texture, request] : waiting) texture->image = images[request];
}

std::shared_ptr<Image> invertedFirstChannelOf(const Image& image) {
    const ImageFormat format{image.width(), image.height(), 1};
    std::vector<std::byte> pixels;
    pixels.reserve(format.totalBytes());
    for (int y = 0; y < format.height; ++y)
        for (int x = 0; x < format.width; ++x)
            pixels.push_back(static_cast<std::byte>(glm::packUnorm1x8(1 - image.pixel(x, y).r)));
    return std::make_shared<Image>(format, std::move(pixels));
}

/// What has been worked out about the images of one model.
class ImageNotes {
public:
    const ImageContent& content(const std::shared_ptr<Image>& image) {
        const auto [entry, isNew] = contents_.try_emplace(image);
        if (isNew) entry->second = ImageContent::of(*image);
        return entry->second;
    }
    AlphaMode alpha(const std::shared_ptr<Image>& image) {
        return image->format().channels % 2 == 0 ? content(image).alpha : AlphaMode::Opaque;
    }
    std::shared_ptr<Image> withoutAlpha(const std::shared_ptr<Image>& image) {
        if (image->format().channels % 2 != 0) return image;
        auto& grey = greys_[image];
        if (!grey) grey = firstChannelOf(*image);
        return grey;
    }
    std::shared_ptr<Image> inverted(const std::shared_ptr<Image>& image) {
        auto& inverse = inverses_[image];
        if (!inverse) inverse = invertedFirstChannelOf(*image);
        return inverse;
    }
    /// Null if it is no normal map.
    std::shared_ptr<Image> asNormalMap(const std::shared_ptr<Image>& image) {
        if (!content(image).hasNormalXInAlpha) return content(image).isNormalMap ? image : nullptr;
        auto& ordinary = normalMaps_[image];
        if (!ordinary) ordinary = withNormalXInRed(*image);
        return ordinary;
    }

private:
    std::map<std::shared_ptr<Image>, ImageContent> contents_;
    std::map<std::shared_ptr<Image>, std::shared_ptr<Image>> greys_, inverses_, normalMaps_;
};

class Describer {
public:
    Describer(const SourceMaterial& source, ImageNotes& images) : source_(source), images_(images) {}

    MaterialDescription describe() && {
        result_.name = source_.name;
        result_.doubleSided = source_.doubleSided;
        switch (source_.shading) {
        case Shading::Phong: describePhong(); break;
        case Shading::Physical: describePhysical(); break;
        case Shading::Unlit:
            result_.effect = Effect::unlit();
            describeColor("baseColor");
            break;
        }
        std::erase_if(result_.parameters, [](const auto& entry) { return !allFinite(entry.second.components); });
        return std::move(result_);
    }

private:
    [[nodiscard]] const SourceMap* find(MapRole role) const {
        const auto entry = source_.maps.find(role);
        return entry != source_.maps.end() && entry->second.texture.image ? &entry->second : nullptr;
    }
    bool useMap(MapRole role, const std::string& name) {
        const SourceMap* map = find(role);
        if (map) result_.textures[name] = map->texture;
        return map != nullptr;
    }
    void needAlphaMode(AlphaMode mode) { result_.alphaMode = std::max(result_.alphaMode, mode); }

    /// Black beside a map is a placeholder, and so is any factor beside a map that is missing.
    void describeMappedFactor(MapRole role, const std::string& name, const glm::vec3& factor) {
        if (useMap(role, name + "Map"))
            result_.parameters[name] = factor == black ? white : factor;
        else if (factor != black && !source_.maps.contains(role))
            result_.parameters[name] = glm::max(factor, black);
    }

    void describeColor(const std::string& name) {
        const bool hasMap = useMap(MapRole::Color, name + "Map");
        glm::vec3 color = source_.color.value_or(hasMap ? white : *SourceMaterial::plain(false).color);
        if ((hasMap && !source_.colorTintsMap) || (color == black && source_.maps.contains(MapRole::Color)))
            color = white;
        const float opacity = source_.opacity == 0 && find(MapRole::Opacity) ? 1 : source_.opacity;
        result_.parameters[name] = glm::clamp(glm::vec4(color, opacity), 0.0f, 1.0f);

        if (opacity < 0.998f || source_.blendsVertexAlpha) needAlphaMode(AlphaMode::Blend);
        if (hasMap) needAlphaMode(images_.alpha(find(MapRole::Color)->texture.image));
    }

    void describeOpacityMap() {
        const SourceMap *map = find(MapRole::Opacity), *colorMap = find(MapRole::Color);
        // Naming the colour map again is how exporters say "use its alpha", which happens anyway.
        if (!map || (colorMap && colorMap->texture.image == map->texture.image)) return;
        Texture texture = map->texture;
        AlphaMode mode = images_.alpha(texture.image);
        if (mode == AlphaMode::Opaque) {
            mode = images_.content(texture.image).firstChannel;
            texture.image = images_.withoutAlpha(texture.image);
        }
        if (mode == AlphaMode::Opaque) return;
        result_.textures["opacityMap"] = texture;
        needAlphaMode(mode);
    }

    void describeRelief() {
        for (const MapRole role : {MapRole::Bump, MapRole::Normal}) {
            const SourceMap* map = find(role);
            if (!map) continue;
            const std::shared_ptr<Image> normals = images_.asNormalMap(map->texture.image);
            const bool isNormalMap = normals != nullptr;
            if (!isNormalMap && source_.shading != Shading::Phong) continue;
            useMap(role, isNormalMap ? "normalMap" : "bumpMap");
            if (isNormalMap) result_.textures["normalMap"].image = normals;
            result_.parameters[isNormalMap ? "normalScale" : "bumpScale"] = static_cast<double>(map->strength);
        }
        useMap(MapRole::Height, "heightMap");
    }

    void describeLit(const std::string& colorName) {
        describeColor(colorName);
        describeOpacityMap();
        describeRelief();
        describeMappedFactor(MapRole::Emissive, "emissive", source_.emissive);
        useMap(MapRole::Occlusion, "occlusionMap");
    }

    void describePhong() {
        result_.effect = Effect::classic();
        describeLit("diffuse");
        if (source_.specularPower > 0) {
            describeMappedFactor(MapRole::Specular, "specular", glm::min(source_.specular, white));
            result_.parameters["specularPower"] = std::max<double>(source_.specularPower, 1);
        }
    }

    void describePhysical() {
        result_.parameters = source_.physical;
        describeLit("baseColor");
        // In these formats a map takes the place of its number.
        if (useMap(MapRole::Metallic, "metallicMap")) result_.parameters["metallic"] = 1.0;
        if (useMap(MapRole::Glossiness, "roughnessMap")) {
            std::shared_ptr<Image>& image = result_.textures["roughnessMap"].image;
            image = images_.inverted(image);
        }
        useMap(MapRole::Roughness, "roughnessMap");
        if (result_.textures.contains("roughnessMap")) result_.parameters["roughness"] = 1.0;
    }

    const SourceMaterial& source_;
    ImageNotes& images_;
    MaterialDescription result_;
};

} // namespace

SourceMaterial SourceMaterial::plain(bool hasVertexColors) {
    return {.name = "default", .shading = Shading::Physical, .color = hasVertexColors ? white : glm::vec3(0.6f)};
}

glm::vec3 brightSrgbToLinear(const glm::vec3& color) {
    const float intensity = std::max({1.0f, color.r, color.g, color.b});
    return srgbToLinear(color / intensity) * intensity;
}

std::vector<std::shared_ptr<Material>> createMaterials(std::span<SourceMaterial> sources, LoadContext& context) {
    loadImages(sources, context);
    ImageNotes images;
    std::vector<std::shared_ptr<Material>> materials;
    for (SourceMaterial& source : sources) {
        materials.push_back(context.createMaterial(Describer(source, images).describe()));
        std::erase_if(source.maps, [](const auto& entry) { return !entry.second.texture.image; });
    }
    return materials;
}

} // namespace sheaf
