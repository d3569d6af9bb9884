#pragma once

#include "batch/visibility/occlusion_map.hpp"
#include "geometry/clusters.hpp"

namespace sheaf {

/// Clusters in a row that are drawn as one range.
struct ClusterSpan {
    std::uint32_t first, count;
    /// Of its nearest point.
    float depth;
};

/// Finds the clusters of a large instance that are in view, face the eye, and are not hidden.
class ClusterCuller {
public:
    /// `occlusion` is null if nothing is hidden.
    ClusterCuller(const Viewpoint& viewpoint, const OcclusionMap* occlusion, bool rangesAreCheap)
        : viewpoint_(viewpoint), occlusion_(occlusion), rangesAreCheap_(rangesAreCheap) {}

    /// Appends to `spans`, from front to back. No position of the mesh is farther than `reach` from zero.
    void find(std::span<const Cluster> clusters, float reach, const Transform& world, bool isDoubleSided,
              std::vector<ClusterSpan>& spans) const;

private:
    const Viewpoint& viewpoint_;
    const OcclusionMap* occlusion_;
    bool rangesAreCheap_;
};

} // namespace sheaf
