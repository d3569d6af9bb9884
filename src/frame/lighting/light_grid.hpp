#pragma once

#include "batch/storage/table_texture.hpp"
#include "frame/lighting/light_list.hpp"
#include "frame/lighting/shadow_atlas.hpp"

namespace sheaf {

/// The cone as a plane: `dot(xyz, toLight) + w` is 0 at the outer angle and 1 at the inner.
[[nodiscard]] glm::vec4 coneTerms(const PlacedLight& placed);

/// Cuts the view into cells and lists the lights that reach each, so that a pixel pays only for those.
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
    /// The cells of one depth slice that one light reaches.
    struct Patch {
        std::uint32_t light;
        int slice;
        glm::ivec2 low, high;
    };

    /// Fills `patches_`, for the finest grid whose lists stay small enough.
    void chooseCells(const Frustum& camera, std::span<const LocalLight> lights);
    void chooseSlices(const Frustum& camera, std::span<const LocalLight> lights);
    /// Returns how many cells the light reaches.
    std::size_t addPatches(const Frustum& camera, const LocalLight& light, std::uint32_t number);
    void writeLists(std::size_t firstEntry);

    TableTexture table_;
    glm::ivec3 counts_{1};
    /// A depth lies in slice `log2(depth) * x + y`.
    glm::dvec2 depthTerms_{0};
    std::vector<Patch> patches_;
    /// Where each light lies in the table.
    std::vector<float> lightEntries_;
    std::vector<std::uint32_t> cursors_;
};

} // namespace sheaf
