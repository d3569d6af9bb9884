#pragma once

#include <sheaf/frame/view.hpp>

#include <span>

namespace sheaf {

class RenderView;

/// What a picture shows, besides the manager's instances.
struct Frame {
    View view;                           ///< The camera.
    std::span<const PlacedLight> lights; ///< They need to last only for the call.
    /// Keeps the instances that were submitted for this frame, so that another view can show them too.
    bool moreViewsFollow = false;
    /// Replaces the camera of the frame before, which the `RenderView` remembers for motion.
    std::optional<View> previousView;
    /// What the frame belongs to. Null takes one that is kept for this manager and the call's destination.
    RenderView* renderView = nullptr;
};

} // namespace sheaf
