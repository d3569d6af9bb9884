#pragma once

#include <sheaf/frame/view.hpp>

#include <span>

namespace sheaf {

class RenderView;

/// Where a frame lies in a larger picture, in pixels, so that what is placed on the screen goes to the right tile.
struct PictureTile {
    glm::ivec2 wholeSize{0}; ///< Of the picture.
    glm::ivec2 corner{0};    ///< The tile's top left pixel, from the picture's top left. It may lie outside.
};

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
    /// Particles, decals, labels and the like. They need to last only for the call.
    std::span<const PlacedDrawable> drawables;
    /// Set if this frame is one tile of a larger picture. `view` then has the tile's window.
    std::optional<PictureTile> tile;
};

} // namespace sheaf
