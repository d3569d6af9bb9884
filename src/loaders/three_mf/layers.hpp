#pragma once

#include "loaders/three_mf/model_part.hpp"

// A triangle's colour, as layers that are blended. A plain property is a stack of one.
namespace sheaf::three_mf {

/// What a triangle's properties come to, in terms that a material and vertices can hold.
struct Appearance {
    /// The base or composite material that lies lowest, and which of its group. Null if there is none.
    const PropertyGroup* materials = nullptr;
    std::uint32_t material = 0;
    const Finish* finish = nullptr;
    /// Null if there is none, or if its image is missing.
    const SourceTexture* texture = nullptr;
    std::array<glm::vec2, 3> uvs{};
    /// They multiply the texture. None leaves the colour to the material.
    std::optional<std::array<glm::vec4, 3>> colors;
    /// Colours times one texture cannot give it, so it needs `bakeLayers`.
    bool needsBaking = false;
};

/// `properties` has a group.
[[nodiscard]] Appearance appearanceOf(const CornerProperties& properties);

/// The layers of one triangle.
class LayerStack {
public:
    /// `beneath` shows where the lowest layer has nothing.
    LayerStack(const CornerProperties& properties, const glm::vec4& beneath);

    /// The linear colour at the point that has these weights of the corners.
    [[nodiscard]] glm::vec4 colorAt(const glm::vec3& weights) const;
    /// How many texels lie along the triangle's longest side, in the finest of its textures.
    [[nodiscard]] float texelsAcross() const;

private:
    struct Layer {
        bool multiplies = false;
        /// Its colours count if this is null.
        const SourceTexture* texture = nullptr;
        glm::mat3x2 uvs{0};
        glm::mat3x4 colors{0};
    };

    std::vector<Layer> layers_;
    glm::vec4 beneath_;
    /// Only a material can let light through: the alpha of the lowest colour or texture does not count.
    bool startsWithMaterial_ = false;
};

} // namespace sheaf::three_mf
