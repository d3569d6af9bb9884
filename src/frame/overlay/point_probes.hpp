#pragma once

#include "frame/overlay/screen_quad.hpp"

#include <sheaf/frame/pass.hpp>

namespace sheaf {

/// Finds out whether points are hidden. The frame's depth tells that, except for a point in another tile than its
/// label. For each of those, a probe draws three by three pixels of what lies in front of it.
class PointProbes {
public:
    void clear() { probes_.clear(); }
    /// How to hide something with the point at `pixel` of the frame, `depth` metres ahead.
    [[nodiscard]] QuadHiding hidingWith(const FrameFacts& facts, const glm::vec2& pixel, double depth);
    /// The depths of the probes, if there are any.
    [[nodiscard]] std::optional<PassTexture> draw(PassContext& context);

private:
    std::vector<Frustum> probes_;
    DrawList inFront_;
};

} // namespace sheaf
