#pragma once

#include "loaders/three_mf/layers.hpp"

namespace sheaf::three_mf {

/// An image in which each triangle has a square of its own. Layers have their own coordinates, tiling and gradients, so
/// there is in general no one mapping in which they could all be blended.
struct Atlas {
    Texture texture;
    /// For each triangle.
    std::vector<std::array<glm::vec2, 3>> uvs;
    bool isOpaque = true;
};

/// Blends the layers of these triangles. `beneath` shows where the lowest has nothing.
[[nodiscard]] Atlas bakeLayers(std::span<const CornerProperties> triangles, const glm::vec4& beneath,
                               ExpansionBudget& budget, const LoadContext& context);

} // namespace sheaf::three_mf
