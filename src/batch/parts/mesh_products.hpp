#pragma once

#include "batch/residency/geometry_pool.hpp"
#include "geometry/clusters.hpp"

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

/// The full detail, in a faster order. It lies beside the mesh's own indices, whose order other parts may need.
struct TriangleOrder {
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
    /// Keeps `uploaded` valid when the mesh moves to another.
    std::shared_ptr<GeometryPool> pool;
    GeometryPool::MoreIndices uploaded;
};

} // namespace sheaf
