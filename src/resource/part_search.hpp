#pragma once

#include "geometry/primitive_tree.hpp"

#include <sheaf/geometry/deformation.hpp>
#include <sheaf/geometry/mesh_point.hpp>
#include <sheaf/resource/geometry_object.hpp>

namespace sheaf {

/// Looks through the triangles, lines or points of a part in one pose. The hierarchies and the last few poses stay with
/// the mesh until that changes, so making one is cheap. It must not outlast such a change. Safe from several threads.
class PartSearch {
public:
    /// What to do about a large part that has no hierarchy yet.
    enum class Building {
        Now,
        /// Goes through all primitives meanwhile.
        InBackground,
    };

    PartSearch(const MeshPart& part, const Deformation& deformation, Building building);

    /// Drops what was built for a mesh. Call it before the mesh changes.
    static void forget(Mesh& mesh);
    /// Around a deformable mesh in a pose, without posing any vertex.
    [[nodiscard]] static Bounds boundsInPose(const Mesh& mesh, const Deformation& deformation);

    /// As `PrimitiveTree::search`, in the mesh's coordinates. It may also visit primitives beyond the limit, unless
    /// that is below 0.
    template <class DistanceTo, class Visit>
    void search(const DistanceTo& distanceTo, const double& limit, const Visit& visit) const {
        if (tree_) return tree_->search(distanceTo, limit, visit);
        const std::uint32_t count = primitives_.size();
        for (std::uint32_t primitive = 0; primitive < count && limit >= 0; ++primitive) visit(primitive);
    }

    /// As they are posed, and counted from the start of the part.
    [[nodiscard]] const PrimitiveList& primitives() const { return primitives_; }
    [[nodiscard]] bool isPosed() const { return pose_ != nullptr; }
    /// The place on one of them that has these weights of its corners.
    [[nodiscard]] MeshPoint pointOn(std::uint32_t primitive, const glm::dvec3& weights) const;

private:
    /// The caller holds the mesh's lock.
    static MeshSearches& searchesOf(const Mesh& mesh);

    const MeshData& mesh_;
    PrimitiveList primitives_;
    const PrimitiveTree* tree_ = nullptr;
    /// Keeps the posed positions and their tree, when other threads ask for other poses.
    std::shared_ptr<const void> pose_;
};

} // namespace sheaf
