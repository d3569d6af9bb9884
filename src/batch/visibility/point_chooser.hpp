#pragma once

#include "batch/instances/instance_store.hpp"
#include "batch/visibility/point_veil.hpp"
#include "batch/visibility/visible_set.hpp"

namespace sheaf {

/// Chooses the points of each cloud that a pass needs: the nodes of its tree that are in view and not hidden, down to
/// those whose points lie so close in the picture that they overlap.
///
/// Triangles get their level of detail in the cull, from the camera. Points get theirs for each pass, from that pass's
/// own pixels, since a cloud that is whole for the camera would be full of holes in a finer shadow map.
class PointChooser {
public:
    PointChooser(const InstanceStore& instances, const PartTable& parts) : instances_(instances), parts_(parts) {}

    /// What to draw in place of `ranges`, whose instances count in `items`. It lasts until the next call.
    [[nodiscard]] std::span<const DrawRange> choose(std::span<const DrawRange> ranges,
                                                    std::span<const VisibleItem> items, const Viewpoint& viewpoint,
                                                    const DrawPass& pass);

private:
    class Walk;

    /// Adds the points of the nodes in `chosen_`, for the instance of `whole`, and clears them there.
    void addChosen(const PointCloud& cloud, const DrawRange& whole);
    /// Adds about `count` points from all over `whole`.
    void addSample(const DrawRange& whole, std::uint32_t count);
    /// Joins it to the last range where it can.
    void add(const DrawRange& range);

    const InstanceStore& instances_;
    const PartTable& parts_;
    PointVeil veil_;
    /// One bit for each node of a tree.
    std::vector<std::uint64_t> chosen_;
    std::vector<DrawRange> ranges_;
};

/// The same viewpoint with its sides moved out, so that it takes in every point of which any part shows.
[[nodiscard]] Viewpoint withRoomForPoints(Viewpoint viewpoint, const PointSize& largest);

} // namespace sheaf
