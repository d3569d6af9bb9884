#include "batch/visibility/cluster_cull.hpp"

#include "batch/instances/plane_set.hpp"
#include "core/hot_loop.hpp"

#include <glm/matrix.hpp>

namespace sheaf {
namespace {

/// Short spans can go from front to back. Where each is a draw call, they are long instead, and bridge small gaps.
constexpr std::uint32_t longestCheapSpan = 32, widestBridgedGap = 64;

bool canExtend(const ClusterSpan& span, std::uint32_t cluster, bool rangesAreCheap) {
    const std::uint32_t gap = cluster - span.first - span.count;
    return rangesAreCheap ? gap == 0 && span.count < longestCheapSpan : gap <= widestBridgedGap;
}

/// In the mesh's coordinates, where its spheres are still round however it is scaled.
PlaneSet planesInMesh(std::array<glm::vec4, 6> planes, const glm::mat3& basis, const glm::vec3& offset,
                      float rounding) {
    for (glm::vec4& plane : planes) {
        const glm::vec3 normal = glm::vec3(plane) * basis;
        const float length = glm::length(normal);
        plane =
            length > 0 ? glm::vec4(normal, glm::dot(plane, glm::vec4(offset, 1)) + rounding) / length : glm::vec4(0);
    }
    return PlaneSet(planes);
}

} // namespace

void ClusterCuller::find(std::span<const Cluster> clusters, float reach, const Transform& world, bool isDoubleSided,
                         std::vector<ClusterSpan>& spans) const {
    const glm::vec3 offset = world.translation - viewpoint_.origin;
    const glm::mat3 toView = toViewAxes(viewpoint_), basisInView = toView * world.basis;
    const Basis4 turn(basisInView);
    const Float4 shift = toFloat4(toView * offset);
    // Half the size, along the view's axes, of a sphere of the mesh with a radius of 1.
    const glm::mat3 rows = glm::transpose(basisInView);
    const Float4 stretch{glm::length(rows[0]), glm::length(rows[1]), glm::length(rows[2]), 0};
    const float rounding = (dot3(stretch, Float4{} + reach) + glm::length(offset)) * 0x1p-20f;
    const PlaneSet planes = planesInMesh(viewpoint_.planes, world.basis, offset, rounding);

    // An orthographic eye is a direction. A flattened mesh gives NaN, with which nothing faces away.
    const bool dropsBacks = viewpoint_.cullsHidden && !isDoubleSided;
    const float nearness = viewpoint_.camera.isPerspective ? 1 : 0;
    const Float4 eye = toFloat4(glm::inverse(world.basis) * (nearness > 0 ? -offset : viewpoint_.orientation[2]));

    const std::size_t before = spans.size();
    hotLoop([&] {
        for (std::uint32_t i = 0; i < clusters.size(); ++i) {
            const Float4 sphere = load4(&clusters[i].sphere.x), axis = load4(&clusters[i].axis.x);
            if (!planes.touches(sphere)) continue;
            const Float4 away = sphere * nearness - eye;
            // All of the cluster's normals lie within a cone about its axis.
            const float leastAway = clusters[i].cutoff * std::sqrt(dot3(away, away)) + sphere[3] * nearness;
            if (dropsBacks && dot3(away, axis) > leastAway) continue;
            const Float4 center = turn * sphere + shift, halfSize = stretch * sphere[3] + rounding;
            if (occlusion_ && occlusion_->hides(center, halfSize)) continue;

            const float depth = center[2] - halfSize[2];
            if (spans.size() > before && canExtend(spans.back(), i, rangesAreCheap_)) {
                spans.back().count = i + 1 - spans.back().first;
                spans.back().depth = std::min(spans.back().depth, depth);
            } else {
                spans.push_back({i, 1, depth});
            }
        }
    });
    std::ranges::sort(std::span(spans).subspan(before), {}, &ClusterSpan::depth);
}

} // namespace sheaf
