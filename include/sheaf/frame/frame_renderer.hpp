#pragma once

#include <sheaf/batch/mesh_render_manager.hpp>
#include <sheaf/frame/capture.hpp>
#include <sheaf/frame/render_settings.hpp>
#include <sheaf/frame/view.hpp>

#include <memory>
#include <span>

namespace sheaf {

/// What a picture shows, besides the manager's instances.
struct Frame {
    View view;                           ///< The camera.
    std::span<const PlacedLight> lights; ///< They need to last only for the call.
    /// Keeps the instances that were submitted for this frame, so that another view can show them too.
    bool moreViewsFollow = false;
    /// The view of the frame before, for motion. None means that the camera has not moved.
    std::optional<View> previousView;
};

/// What a pixel shows.
struct SurfacePoint {
    Identity identity;      ///< Of the instance.
    glm::dvec3 position{0}; ///< In the world.
    glm::vec3 normal{0};    ///< In the world, of unit length.
    /// Metres along the view axis.
    double depth = 0;
};

/// How long one pass of a frame took, in milliseconds.
struct PassTime {
    std::string_view name; ///< Of the pass.
    double cpu = 0;        ///< What this thread spent on it.
    /// None where the device has no timers.
    std::optional<double> gpu;
};

/// Makes pictures of a `MeshRenderManager`: shadows, light, transparency and everything else in `RenderSettings`.
/// It keeps its targets, shadow maps and prepared environment between frames. Use it on the renderer's thread.
class SHEAF_API FrameRenderer {
public:
    /// `renderer` must outlive it.
    explicit FrameRenderer(IRenderer& renderer);
    /// Moves; the source may then only be destroyed or assigned to.
    FrameRenderer(FrameRenderer&&) noexcept;
    /// Likewise.
    FrameRenderer& operator=(FrameRenderer&&) noexcept;
    ~FrameRenderer();

    /// Hands a frame to the device without waiting for it. The target that it returns holds the picture, as sRGB with
    /// premultiplied alpha, until the next call.
    TargetId render(MeshRenderManager& manager, const Frame& frame, const RenderSettings& settings = {});

    /// Shows the last frame in one of the application's framebuffers.
    void present(const Destination& destination);
    /// Compiles every shader that the manager's instances need with these lights and settings, in view or not. The
    /// last frame is lost.
    void warmUp(MeshRenderManager& manager, const Frame& frame, RenderSettings settings = {});
    /// Of the latest frame with `timePasses` that the device has finished.
    [[nodiscard]] std::vector<PassTime> passTimes();

    /// The colour of the last frame, with straight alpha.
    [[nodiscard]] Image readImage();
    /// Starts to read every output of the last frame, and does not wait.
    [[nodiscard]] PendingCapture startCapture();

    /// What the data outputs would hold at one pixel, counted from the top left. It draws only what is near that pixel.
    [[nodiscard]] std::optional<SurfacePoint> pick(MeshRenderManager& manager, const View& view,
                                                   const glm::ivec2& pixel, const RenderSettings& settings = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace sheaf
