#pragma once

#include "batch/visibility/occlusion_culler.hpp"
#include "batch/visibility/visible_set.hpp"

namespace sheaf {

/// Finds the instances that a viewpoint may see, each at its level of detail:
///
///     leaves of the tree in view -> less those behind occluders -> their instances -> the clusters of large ones
class Culler {
public:
    struct Options {
        /// Finds one instance of each batch, wherever it is, so that drawing them compiles every shader.
        bool isWarmingUp = false;
        /// Among thousands of instances, the order of the leaves is nearly as good as that of each one, and far
        /// cheaper.
        bool mayOrderRoughly = true;
        /// Whether many short ranges cost no more than a few long ones.
        bool areRangesCheap = true;
    };

    Culler(const InstanceStore& instances, PartTable& parts, const BatchTable& batches)
        : instances_(instances), parts_(parts), batches_(batches), occlusion_(instances, parts, batches) {}

    void cull(const Viewpoint& viewpoint, const Options& options, VisibleSet& visible);

private:
    class Collector;

    /// Sorts the leaves from front to back if there are enough of them, and says whether it did.
    bool orderLeaves(const ViewVolume& volume);
    /// Takes large instances out of `visible.solid`, and finds the spans of each that may show.
    void cutClusters(const ViewVolume& volume, bool areRangesCheap, VisibleSet& visible) const;
    void keepOneOfEachBatch(VisibleSet& visible) const;

    const InstanceStore& instances_;
    PartTable& parts_;
    const BatchTable& batches_;
    OcclusionCuller occlusion_;
    std::vector<InstanceTree::Candidates> candidates_;
};

} // namespace sheaf
