#pragma once

#include <sheaf/geometry/deformation.hpp>

namespace sheaf {

/// What moves each vertex of a mesh, as sheaf/deform.glsl reads it. Only what is not zero is listed, so there is no cap
/// on joints or morph targets, and a vertex pays for just those that move it.
///
///     for each vertex:  (joint, weight), two an entry | (position offset, target), normal offset, tangent offset
struct VertexDeformers {
    explicit VertexDeformers(const MeshData& mesh);

    std::vector<glm::vec4> entries;
    /// For each vertex: its first entry, and its counts of joint entries and, from bit 12 up, of morph targets.
    std::vector<glm::uvec2> lists;
};

} // namespace sheaf
