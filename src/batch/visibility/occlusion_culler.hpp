#pragma once

#include "batch/visibility/view_volume.hpp"

namespace sheaf {

/// Chooses the instances that are worth drawing as occluders, and then tells what they hide.
class OcclusionCuller {
public:
    using Candidates = InstanceTree::Candidates;

    OcclusionCuller(const InstanceStore& instances, PartTable& parts, const BatchTable& batches)
        : instances_(instances), parts_(parts), batches_(batches) {}

    /// Forgets the last cull, so that nothing is hidden.
    void clear();
    /// Draws the best occluders among `candidates`, and takes out the leaves that are wholly hidden.
    void run(const Viewpoint& viewpoint, const ViewVolume& volume, std::vector<Candidates>& candidates);

    /// Null if nothing is hidden.
    [[nodiscard]] const OcclusionMap* map() const { return hasOccluders_ ? &map_ : nullptr; }
    [[nodiscard]] bool hides(const ViewVolume& volume, const Float4& sphere) const {
        return hasOccluders_ &&
               map_.hides(volume.toView * (sphere - volume.eye), Float4{1, 1, 1, 1} * (sphere[3] + volume.rounding));
    }
    /// Extends a depth to the instances of the leaves that were taken out.
    [[nodiscard]] float withHiddenLeaves(const ViewVolume& volume, float farthest);

private:
    /// An instance that may hide others.
    struct Choice {
        float apparentSize;
        std::uint32_t slot;

        friend auto operator<=>(const Choice&, const Choice&) = default;
    };

    void findOccluders(const ViewVolume& volume, std::span<const Candidates> candidates);
    [[nodiscard]] std::size_t estimateTriangles(const ViewVolume& volume, std::span<const Candidates> candidates) const;
    void drawOccluders(const Viewpoint& viewpoint, const ViewVolume& volume, std::size_t mostCells);

    const InstanceStore& instances_;
    PartTable& parts_;
    const BatchTable& batches_;
    OcclusionMap map_;
    bool hasOccluders_ = false;
    std::vector<Choice> choices_;
    /// Each with the greatest depth of its box.
    std::vector<Candidates> hiddenLeaves_;
};

} // namespace sheaf
