#pragma once

#include "frame/planning/view_storage.hpp"
#include "frame/views/refiner.hpp"

namespace sheaf {

/// What a `RenderView` holds.
struct ViewState {
    /// Starts afresh on another device, and forgets the history on another manager.
    void moveTo(const std::shared_ptr<IRenderer*>& newDevice, const std::weak_ptr<const void>& newManager);
    void forgetHistory();
    /// Where its last frame lies, and on what. It throws if there has been none, or if the device has gone.
    [[nodiscard]] std::pair<const FrameResult&, IRenderer&> lastFrame() const;

    /// It expires with the `FrameRenderer`.
    std::weak_ptr<IRenderer*> device;
    std::weak_ptr<const void> manager;
    ViewMotion motion;
    Refiner refiner;
    /// Shared only so that the `FrameRenderer` can tell whether its last picture is still there.
    std::shared_ptr<ViewStorage> storage;
    /// How many pictures had been shown in the application's framebuffers when it was last drawn.
    std::optional<std::uint64_t> picturesShown;
    /// Whether its last frame may have shown only a sample of a point cloud.
    bool awaitsClouds = false;
};

} // namespace sheaf
