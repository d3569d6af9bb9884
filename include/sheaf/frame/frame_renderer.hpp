#pragma once

#include <sheaf/batch/mesh_render_manager.hpp>
#include <sheaf/frame/render_settings.hpp>
#include <sheaf/frame/view.hpp>

#include <memory>
#include <span>

namespace sheaf {

/// What a picture shows, besides the manager's instances.
struct Frame {
    View view;
    std::span<const PlacedLight> lights;
    /// Keeps the instances that were submitted for this frame, so that another view can show them too.
    bool moreViewsFollow = false;
};

/// Makes pictures of a `MeshRenderManager`: shadows, light, transparency and everything else in `RenderSettings`.
/// It keeps its targets, shadow maps and prepared environment between frames. Use it on the renderer's thread.
class SHEAF_API FrameRenderer {
public:
    explicit FrameRenderer(IRenderer& renderer);
    FrameRenderer(FrameRenderer&&) noexcept;
    FrameRenderer& operator=(FrameRenderer&&) noexcept;
    ~FrameRenderer();

    /// Hands a frame to the device without waiting for it. The target that it returns holds the picture, as sRGB with
    /// premultiplied alpha, until the next call.
    TargetId render(MeshRenderManager& manager, const Frame& frame, const RenderSettings& settings = {});

    /// The last picture, as 8-bit sRGB with straight alpha.
    [[nodiscard]] Image readImage();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace sheaf
