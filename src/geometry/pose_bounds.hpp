#pragma once

#include "geometry/box4.hpp"

#include <sheaf/geometry/deformation.hpp>

namespace sheaf {

/// Calls `visit(joint, weight)` for each joint that moves a vertex.
template <class Visit>
void forEachInfluence(const MeshData& mesh, std::size_t vertex, Visit visit) {
    for (const std::vector<JointInfluence>& set : mesh.influences)
        for (int i = 0; i < 4; ++i)
            if (set[vertex].weights[i] > 0) visit(set[vertex].joints[i], set[vertex].weights[i]);
}

/// Bounds a mesh in any pose, at a cost for each joint and not for each vertex.
class PoseBounds {
public:
    PoseBounds() = default;
    explicit PoseBounds(const MeshData& mesh);

    /// `reach` is how far an effect may move a vertex first.
    [[nodiscard]] Box4 box(const Deformation& deformation, float reach) const;
    /// The centre and radius of the sphere around that.
    [[nodiscard]] glm::vec4 sphere(const Deformation& deformation, float reach) const;

private:
    /// Around the vertices that one joint moves.
    struct JointBox {
        std::uint32_t joint;
        Float4 center, halfSize;
    };

    std::vector<JointBox> boxes_;
    /// The longest offset of each morph target.
    std::vector<float> morphReach_;
};

} // namespace sheaf
