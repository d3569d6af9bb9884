#pragma once

#include <sheaf/geometry/mesh_data.hpp>

#include <span>

namespace sheaf {

/// The bare shape of some of a mesh's triangles: positions, and the joints and morph targets that move them.
///
/// Vertices that were split only for their normals, UVs or colours become one, also where rounding has left them up to
/// a few millionths of the shape's size apart. Triangles with two equal corners are left out. It takes linear time.
[[nodiscard]] MeshData weldedTriangles(const MeshData& mesh, std::span<const std::uint32_t> indices);

} // namespace sheaf
