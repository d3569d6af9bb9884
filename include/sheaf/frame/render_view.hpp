#pragma once

#include <sheaf/frame/capture.hpp>

#include <memory>

namespace sheaf {

/// All that one way of looking at a scene keeps from frame to frame: its last camera, where things were then, its
/// shadow maps, its targets and its last picture. Views do not disturb each other, and all that one costs ends with it.
///
/// Calls that name none get one from their scene and destination, so you need your own only to look at one scene in two
/// ways through `render` or `capture`, to move a viewport, or to decide when its memory goes.
///
/// It belongs to the engine or `FrameRenderer` that drew it last, is used on that thread, and may outlive it.
class SHEAF_API RenderView {
public:
    /// It costs nothing until its first frame.
    RenderView();
    /// Moves; the source may then only be destroyed or assigned to.
    RenderView(RenderView&&) noexcept;
    /// Gives up what it held, and moves in the same way.
    RenderView& operator=(RenderView&&) noexcept;
    ~RenderView();

    /// The colour of its last frame, with straight alpha.
    [[nodiscard]] Image readImage() const;
    /// Starts to read every output of its last frame, and does not wait.
    [[nodiscard]] PendingCapture startCapture() const;
    /// How far its last picture is refined, from 0 to 1. At 1, drawing it again gains nothing until something changes.
    [[nodiscard]] float progress() const;
    /// For a cut to another camera: the next frame has no motion, and passes find nothing that they kept.
    void forgetHistory();

private:
    friend class FrameRenderer;
    std::unique_ptr<struct ViewState> state_;
};

} // namespace sheaf
