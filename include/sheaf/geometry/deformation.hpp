#pragma once

#include <sheaf/export.hpp>
#include <sheaf/geometry/mesh_data.hpp>

#include <glm/mat4x3.hpp>

#include <span>

namespace sheaf {

/// What bends a mesh at one moment: first its morph targets, then its joints.
struct Deformation {
    /// Each takes the mesh's stored coordinates to where that joint puts them. Vertices ignore joints that are missing.
    std::span<const glm::mat4x3> joints;
    /// One for each morph target. Those left out are 0.
    std::span<const float> morphWeights;
};

/// Whether a `Deformation` can change the mesh.
[[nodiscard]] inline bool isDeformable(const MeshData& mesh) {
    return !mesh.influences.empty() || !mesh.morphTargets.empty();
}

/// Where the vertices go. This is what the GPU does, for picking, bounds and export.
[[nodiscard]] SHEAF_API std::vector<glm::vec3> deformedPositions(const MeshData& mesh, const Deformation& deformation);

/// The whole mesh fixed in that shape, with no joint weights or morph targets.
[[nodiscard]] SHEAF_API MeshData deformed(const MeshData& mesh, const Deformation& deformation);

} // namespace sheaf
