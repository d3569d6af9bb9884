#pragma once

#include "batch/rays/records.hpp"
#include "batch/residency/gpu_material.hpp"

#include <sheaf/resource/geometry_object.hpp>

namespace sheaf::rays {

/// What the results of an effect's code may depend on, besides its material and the mesh. It is read from the code's
/// words, so it errs towards more.
struct Dependence {
    bool onPlacement = false;
    bool onParameters = false;
    bool onTime = false;
};

/// The same for an effect's two functions.
struct EffectDependence {
    explicit EffectDependence(const Effect& effect);

    Dependence surface, displacement;
    bool isBuiltIn = false;
    /// Whether the surface may vary with the UVs in a way of its own, or with more than those.
    bool readsUvs = false, needsTriangles = false;
};

/// How a part's material is spread over a tile of texels.
struct TilePlan {
    enum class Kind {
        /// One texel, since it is the same everywhere.
        Uniform,
        /// A rectangle of UVs.
        Uvs,
        /// A square for each triangle, half of which it covers.
        Cells,
    };

    TilePlan() = default;
    TilePlan(const MeshPart& part, const GpuMaterial& material, const EffectDependence& effect);

    Kind kind = Kind::Uniform;
    // The rest is for `Uvs`.
    int uvSet = 0;
    /// From UVs to the tile's unit square.
    glm::mat3x2 toTile{1};
    bool repeats = false;
    /// More texels than this would add nothing.
    vec2 usefulSize{1e9f};
};

} // namespace sheaf::rays
