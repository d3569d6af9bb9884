#pragma once

#include "batch/parts/shared_stores.hpp"
#include "batch/submission/draw_order.hpp"

namespace sheaf {

/// Turns draws of triangles into draws of their sides as lines. OpenGL ES has no polygon mode, and this way every tier
/// gives the same wireframe. A group's indices are sent when it is first drawn so, and again after any mesh has
/// changed.
class WireIndices {
public:
    explicit WireIndices(SharedStores& stores) : stores_(stores) {}

    /// Call it before the draws of a pass.
    void prepare(const DrawOrder& order, const DrawPass& pass);
    /// Leaves a call alone that draws lines or points already.
    void turnIntoLines(DrawCall& call, const DrawOrder::Draw& draw);

private:
    /// The lines of the group that had a number when they were sent.
    struct Sent {
        /// Another group may take the number, but not with the same triangles.
        std::pair<const std::uint32_t*, std::size_t> triangles;
        std::uint32_t firstVertex = 0;
        std::uint32_t firstIndex = 0;
    };

    /// The first of the group's lines in the buffer. If they are not there yet, they are added to `unsent`.
    std::uint32_t firstIndexOf(std::uint32_t group, std::vector<std::uint32_t>& unsent);
    void send(std::span<const std::uint32_t> lines);

    SharedStores& stores_;
    Owned<BufferId> buffer_;
    std::size_t used_ = 0, capacity_ = 0;
    /// By group. It holds while the stores' clock stands at `revision_`.
    std::vector<Sent> sent_;
    std::uint64_t revision_ = 0;
    /// Those of the order, as lines.
    std::vector<DrawRange> ranges_;
};

} // namespace sheaf
