#pragma once

#include "frame/frame_context.hpp"

namespace sheaf {

/// Draws depth, ids, normals and motion: one sample at the centre of each pixel, all in one pass so that they agree.
class DataPass {
public:
    /// The colour surfaces of the pass. One that is needed brings those before it.
    enum Surface { IdentitySurface, NormalSurface, MotionSurface };
    struct IdentityTexel {
        Identity identity;
        float depth;
    };

    /// `size` may differ from the context's, since data is never supersampled.
    const RenderSurface& draw(const FrameContext& context, const glm::ivec2& size, Surface last);
    /// What `draw` would give at one pixel, counted from the top left.
    std::optional<SurfacePoint> pick(const FrameContext& context, const glm::ivec2& pixel);

private:
    /// Draws what `part` of the camera's view holds.
    void drawInto(const FrameContext& context, const Frustum& part, const PassDescription& target, Surface last);

    DrawList list_;
    DepthSlices slices_;
    std::optional<RenderSurface> onePixel_;
};

} // namespace sheaf
