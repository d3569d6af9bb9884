#pragma once

#include "loaders/common/expansion_budget.hpp"
#include "loaders/three_mf/xml.hpp"

#include <sheaf/resource/texture.hpp>

#include <map>

// The resources of the core and materials specifications that say how a triangle looks.
namespace sheaf::three_mf {

/// Unique within one model part.
using ResourceId = std::uint32_t;

/// A `<texture2d>`.
struct SourceTexture {
    std::string path;
    /// Its image is null until it is loaded, and stays so if it is missing.
    Texture texture;
    /// Along U and V, whether there is nothing beyond the edge: the tile style `none`.
    glm::bvec2 endsAtEdge{false};
};

/// A display property: what a material is like, besides its colour.
struct Finish {
    enum class Kind { Metallic, Specular, Translucent };

    Kind kind = Kind::Metallic;
    glm::vec3 tint{1};
    float roughness = 0, metallic = 0;
    glm::vec3 specular{0};
    /// For each metre.
    glm::vec3 attenuation{0};
    float refractiveIndex = 1;
    /// The first is of `metallic` or `specular`, and the second of `roughness` or, in a specular finish, its inverse.
    std::optional<std::pair<ResourceId, ResourceId>> maps;
};

/// A list of properties, of which a triangle names one for each corner.
struct PropertyGroup {
    enum class Kind { Materials, Colors, Coordinates, Layers };
    struct Layer {
        const PropertyGroup* group = nullptr;
        bool multiplies = false;
    };

    Kind kind = Kind::Materials;
    std::size_t size = 0;
    /// Of materials, base or composite, and of colours. Linear.
    std::vector<glm::vec4> colors;
    /// Of materials.
    std::vector<std::string> names;
    /// Of coordinates.
    std::vector<glm::vec2> uvs;
    const SourceTexture* texture = nullptr;
    /// Of layers: from the lowest up, and for each property in turn its index in each layer's group.
    std::vector<Layer> layers;
    std::vector<std::uint32_t> layerIndices;
    /// One for each property, or one for all, or none.
    std::span<const Finish> finishes;

    /// Null if there is none.
    [[nodiscard]] const Finish* finishOf(std::uint32_t index) const;
};

/// Those of one model part. They point at each other, so they can be moved but not copied.
struct Properties {
    std::map<ResourceId, SourceTexture> textures;
    std::map<ResourceId, std::vector<Finish>> finishes;
    std::map<ResourceId, std::unique_ptr<PropertyGroup>> groups;

    /// Reads the children of `<resources>`, in whatever order they stand.
    [[nodiscard]] static Properties read(Element resources, ExpansionBudget& budget);
};

} // namespace sheaf::three_mf
