#pragma once

#include <sheaf/geometry/mesh_data.hpp>

namespace sheaf {

/// A line between two vertices, with the third corner of the triangle on each side of it.
///
///          left
///         /    \         Where the triangles wind alike, those are
///     from ---- to       (from, to, left) and (to, from, right).
///         \    /
///          right
struct MeshEdge {
    /// Whether it has one triangle, or more than two.
    [[nodiscard]] bool isBorder() const { return left == right; }

    std::uint32_t from, to, left, right;
};

struct MeshEdges {
    std::vector<MeshEdge> edges;
    /// Whether all neighbours agree on which side is the front.
    bool windAlike = true;
};

/// Finds each edge of a mesh from `weldedTriangles` once, in linear time. A triangle that is there twice, as a front
/// and a back, counts once. One without area, as closes a T-junction, is looked through.
[[nodiscard]] MeshEdges findEdges(const MeshData& shape);

/// The normals of the left and the right triangle, of unit length or zero. They are equal where the surface is flat.
[[nodiscard]] std::array<glm::vec3, 2> normalsAt(const MeshEdge& edge, const MeshData& shape);

} // namespace sheaf
