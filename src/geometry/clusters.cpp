#include "geometry/clusters.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace sheaf {
namespace {

constexpr std::size_t fewestClusters = 32;

struct Triangle {
    /// The sum of its corners.
    glm::vec3 place;
    std::uint32_t firstIndex;
};

/// Halves the triangles along their longest side, down to clusters.
void arrange(std::span<Triangle> triangles, const std::function<bool()>& isCancelled) {
    if (triangles.size() <= Cluster::triangles || isCancelled()) return;
    glm::vec3 low = triangles[0].place, high = low;
    for (const Triangle& triangle : triangles) {
        low = glm::min(low, triangle.place);
        high = glm::max(high, triangle.place);
    }
    const glm::vec3 size = high - low;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const std::size_t half = (triangles.size() + Cluster::triangles) / (2 * Cluster::triangles) * Cluster::triangles;
    std::ranges::nth_element(triangles, triangles.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Triangle& triangle) { return triangle.place[axis]; });
    arrange(triangles.first(half), isCancelled);
    arrange(triangles.subspan(half), isCancelled);
}

/// Numbers the vertices of a cluster from 0 while it works, since meshoptimizer's cost follows the largest number.
class CacheOrderer {
public:
    explicit CacheOrderer(std::size_t vertexCount) : numbers_(vertexCount) {}

    void order(std::span<std::uint32_t> indices) {
        vertices_.clear();
        for (std::uint32_t& index : indices) {
            std::uint32_t& number = numbers_[index];
            if (number >= vertices_.size() || vertices_[number] != index) {
                number = static_cast<std::uint32_t>(vertices_.size());
                vertices_.push_back(index);
            }
            index = number;
        }
        meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertices_.size());
        for (std::uint32_t& index : indices) index = vertices_[index];
    }

private:
    std::vector<std::uint32_t> numbers_, vertices_;
};

Cluster measure(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices) {
    const meshopt_Bounds bounds = meshopt_computeClusterBounds(indices.data(), indices.size(), &positions[0].x,
                                                               positions.size(), sizeof(glm::vec3));
    // Its sphere leaves out triangles whose area is too small for a float, which a large scale could still show.
    const glm::vec3 center(bounds.center[0], bounds.center[1], bounds.center[2]);
    float radius = 0;
    for (const std::uint32_t index : indices) radius = std::max(radius, glm::distance(positions[index], center));
    // The rasteriser's rounding may turn over a triangle that is nearly edge-on.
    return {
        {center, radius}, {bounds.cone_axis[0], bounds.cone_axis[1], bounds.cone_axis[2]}, bounds.cone_cutoff + 0.01f};
}

std::vector<std::uint32_t> inCacheOrderIfBetter(std::span<const std::uint32_t> indices, std::size_t vertexCount) {
    const auto shadedVertices = [&](std::span<const std::uint32_t> order) {
        return meshopt_analyzeVertexCache(order.data(), order.size(), vertexCount, 16, 0, 0).vertices_transformed;
    };
    std::vector<std::uint32_t> ordered(indices.size());
    meshopt_optimizeVertexCache(ordered.data(), indices.data(), indices.size(), vertexCount);
    return shadedVertices(ordered) < shadedVertices(indices) / 10 * 9 ? ordered : std::vector<std::uint32_t>();
}

} // namespace

ClusteredTriangles clusterTriangles(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices,
                                    const std::function<bool()>& isCancelled) {
    if (indices.size() < 3 * Cluster::triangles * fewestClusters)
        return {inCacheOrderIfBetter(indices, positions.size())};

    std::vector<Triangle> triangles;
    triangles.reserve(indices.size() / 3);
    for (std::uint32_t i = 0; i < indices.size(); i += 3)
        triangles.push_back({positions[indices[i]] + positions[indices[i + 1]] + positions[indices[i + 2]], i});
    arrange(triangles, isCancelled);

    ClusteredTriangles result;
    result.indices.reserve(indices.size());
    for (const Triangle& triangle : triangles)
        result.indices.insert(result.indices.end(), &indices[triangle.firstIndex], &indices[triangle.firstIndex] + 3);
    CacheOrderer orderer(positions.size());
    for (std::span rest(result.indices); !rest.empty();) {
        if (isCancelled()) return {};
        const std::span cluster = rest.first(std::min(rest.size(), 3 * Cluster::triangles));
        rest = rest.subspan(cluster.size());
        orderer.order(cluster);
        result.clusters.push_back(measure(positions, cluster));
    }
    return result;
}

} // namespace sheaf
