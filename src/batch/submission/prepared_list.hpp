#pragma once

#include "batch/programs/shader_blocks.hpp"
#include "batch/submission/draw_order.hpp"
#include "batch/submission/instance_buffer.hpp"

#include <sheaf/gpu/uniform_block.hpp>

#include <any>

namespace sheaf {

/// What drawing makes of one cull. Each piece is made by the first pass that needs it, and serves the others too.
struct PreparedList {
    /// A log and its interval.
    using MotionStamp = std::pair<const MotionLog*, std::uint64_t>;

    /// Call it after a cull.
    void invalidate() {
        isOrdered = hasInstances = false;
        dataMotion.reset();
    }

    DrawOrder order;
    bool isOrdered = false;
    InstanceBuffer instances;
    bool hasInstances = false;
    /// For the passes that draw motion, with the stamp of the motion that it holds.
    InstanceBuffer instancesWithData;
    std::optional<MotionStamp> dataMotion;

    UniformBlock<ViewUniforms> viewBlock;
    /// For a pass outside any frame.
    UniformBlock<FrameUniforms> frameBlock;
    std::any driverNotes;
};

} // namespace sheaf
