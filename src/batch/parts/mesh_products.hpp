#pragma once

#include "batch/residency/geometry_pool.hpp"
#include "geometry/clusters.hpp"
#include "geometry/point_tree.hpp"

#include <sheaf/resource/geometry_object.hpp>

// What a MeshWorker makes from one range of one mesh. `inputFrom` copies what `make` needs, so that the mesh is
// free to change meanwhile.
namespace sheaf {

/// Levels of detail.
struct DetailChain {
    using Input = MeshData;

    /// Whether a part has enough triangles to be worth it, and no way to change its shape.
    [[nodiscard]] static bool suits(const MeshPart& part);
    [[nodiscard]] static Input inputFrom(const MeshPart& part);
    [[nodiscard]] static std::vector<DetailLevel> make(Input mesh, const std::function<bool()>& isCancelled);

    std::optional<std::vector<DetailLevel>> made;
};

/// A part's indices in another order. They lie beside the mesh's own, whose order other parts may need.
struct OtherOrder {
    /// Keeps `uploaded` valid when the mesh moves to another.
    std::shared_ptr<GeometryPool> pool;
    GeometryPool::MoreIndices uploaded;
};

/// The full detail, in a faster order.
struct TriangleOrder : OtherOrder {
    struct Input {
        /// From `firstVertex` to the last that is used.
        std::vector<glm::vec3> positions;
        std::uint32_t firstVertex = 0;
        std::vector<std::uint32_t> indices;
    };

    [[nodiscard]] static bool suits(const MeshPart& part);
    [[nodiscard]] static Input inputFrom(const MeshPart& part);
    [[nodiscard]] static ClusteredTriangles make(Input mesh, const std::function<bool()>& isCancelled);

    std::optional<ClusteredTriangles> made;
};

/// The points of a cloud, from coarse to fine.
struct PointOrder : OtherOrder {
    using Input = std::vector<IndexedPoint>;

    /// Whether a part has enough points to be worth it, and no way to change its shape.
    [[nodiscard]] static bool suits(const MeshPart& part);
    [[nodiscard]] static Input inputFrom(const MeshPart& part);
    [[nodiscard]] static PointTree make(Input points, const std::function<bool()>& isCancelled) {
        return buildPointTree(std::move(points), isCancelled);
    }

    std::optional<PointTree> made;
};

} // namespace sheaf
