#pragma once

#include <sheaf/export.hpp>
#include <sheaf/geometry/mesh_data.hpp>

#include <functional>

namespace sheaf {

/// A mesh with fewer triangles.
struct SimplifiedMesh {
    MeshData mesh; ///< With only the vertices that it uses.
    /// How far, in the mesh's units, its surface or what is painted on it seems to have moved.
    float error = 0;
};

/// Ever coarser versions of a triangle mesh, each with about half the triangles of the one before and a larger error.
/// Borders, UV seams and sharp edges stay. Other meshes, and those with joints or morph targets, give none.
/// `isCancelled` is asked between levels.
[[nodiscard]] SHEAF_API std::vector<SimplifiedMesh> simplify(MeshData mesh,
                                                             const std::function<bool()>& isCancelled = {});

} // namespace sheaf
