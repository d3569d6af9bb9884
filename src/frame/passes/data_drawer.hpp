#pragma once

#include "frame/camera/depth_slices.hpp"

#include <sheaf/frame/pass.hpp>

namespace sheaf {

/// Draws exact data: one sample at the centre of each pixel, at full detail, all at once so that the outputs agree.
class DataDrawer {
public:
    /// Draws what `part` of the camera's view holds. The colours of `attachments` are the identities, and then if they
    /// are wanted the normals and the motion.
    void draw(PassContext& context, const Frustum& part, Attachments attachments);

private:
    DrawList list_;
    DepthSlices slices_;
};

} // namespace sheaf
