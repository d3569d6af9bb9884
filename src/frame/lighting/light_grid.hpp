#pragma once

#include "frame/lighting/cell_grid.hpp"
#include "frame/lighting/light_list.hpp"
#include "frame/lighting/shadow_atlas.hpp"

namespace sheaf {

/// The cone as a plane: `dot(xyz, toLight) + w` is 0 at the outer angle and 1 at the inner.
[[nodiscard]] glm::vec4 coneTerms(const PlacedLight& placed);

/// Lists the lights that reach each cell of the view.
///
///     light table:  cells | lights, each followed by its shape and its shadow views | the cells' lists
class LightGrid {
public:
    explicit LightGrid(IRenderer& renderer) : table_(renderer) {}

    /// Fills the cells' part of `uniforms`, and returns the table. `atlas` is null if no light has a shadow view.
    /// Each light then has its number in that place, for traced shadows.
    SampledTexture build(const Frustum& camera, const LightList& list, const ShadowAtlas* atlas,
                         LightUniforms& uniforms);

private:
    TableTexture table_;
    CellGrid cells_;
    /// Where each light lies in the table.
    std::vector<float> lightEntries_;
};

} // namespace sheaf
