#pragma once

#include <sheaf/core/math.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace sheaf {

/// Triangles that lie close together.
struct Cluster {
    static constexpr std::size_t triangles = 256;

    glm::vec4 sphere;
    /// All face away from an eye for which `dot(centre - eye, axis) >= cutoff * distance(centre, eye) + radius`.
    glm::vec3 axis;
    float cutoff;
};

/// The triangles of a mesh in an order that is faster to draw.
struct ClusteredTriangles {
    /// Empty if they were in as good an order already.
    std::vector<std::uint32_t> indices;
    /// Each but the last has `Cluster::triangles` of them. A small mesh has none.
    std::vector<Cluster> clusters;
};

/// Splits a large mesh into clusters, of which neighbours in the list are neighbours in space, and orders the
/// triangles of each, or of a small mesh, for the vertex cache.
[[nodiscard]] ClusteredTriangles clusterTriangles(std::span<const glm::vec3> positions,
                                                  std::span<const std::uint32_t> indices,
                                                  const std::function<bool()>& isCancelled);

} // namespace sheaf
