#pragma once

#include "core/float4.hpp"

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

/// Bounds a mesh in any pose, at a cost for each joint and not for each vertex.
class PoseBounds {
public:
    PoseBounds() = default;
    explicit PoseBounds(const MeshData& mesh);

    /// A centre and radius. `reach` is how far an effect may move a vertex first.
    [[nodiscard]] glm::vec4 sphere(const Deformation& deformation, float reach) const;

private:
    /// Around the vertices that one joint moves.
    struct Box {
        std::uint32_t joint;
        Float4 center, halfSize;
    };

    std::vector<Box> boxes_;
    /// The longest offset of each morph target.
    std::vector<float> morphReach_;
};

} // namespace sheaf
