#pragma once

#include <sheaf/batch/mesh_render_manager.hpp>
#include <sheaf/frame/frame.hpp>
#include <sheaf/frame/picking.hpp>
#include <sheaf/frame/render_settings.hpp>
#include <sheaf/frame/render_view.hpp>

#include <memory>

namespace sheaf {

/// How long one pass of a frame took, in milliseconds.
struct PassTime {
    std::string_view name; ///< Of the pass.
    double cpu = 0;        ///< What this thread spent on it.
    /// None where the device has no timers.
    std::optional<double> gpu;
};

/// Makes pictures of a `MeshRenderManager`: shadows, light, transparency and everything else in `RenderSettings`.
/// What lasts from frame to frame lies in `RenderView`s. Use it on the renderer's thread.
class SHEAF_API FrameRenderer {
public:
    /// `renderer` must outlive it.
    explicit FrameRenderer(IRenderer& renderer);
    /// Moves; the source may then only be destroyed or assigned to.
    FrameRenderer(FrameRenderer&&) noexcept;
    /// Gives up what it held, and moves in the same way.
    FrameRenderer& operator=(FrameRenderer&&) noexcept;
    ~FrameRenderer();

    /// Hands a frame to the device without waiting for it. The target that it returns holds the picture, as sRGB with
    /// premultiplied alpha, until the next call, or that of `frame.renderView` if there is one.
    TargetId render(MeshRenderManager& manager, const Frame& frame, const RenderSettings& settings = {});
    /// Draws a picture of any size at full detail, and waits for everything that `settings.outputs` asks for. A large
    /// one is drawn in tiles, and then leaves no last frame to read or present.
    [[nodiscard]] Capture capture(MeshRenderManager& manager, const Frame& frame, RenderSettings settings = {});
    /// The same for the colour alone, with straight alpha.
    [[nodiscard]] Image renderImage(MeshRenderManager& manager, const Frame& frame, RenderSettings settings = {});
    /// Draws into one of your framebuffers, at the size of its viewport, without waiting. An empty one is skipped.
    void draw(MeshRenderManager& manager, const Frame& frame, const Destination& destination,
              RenderSettings settings = {});
    /// Draws a picture of `image`'s size, which materials then show in its place in this manager and its siblings.
    void renderToTexture(MeshRenderManager& manager, const Frame& frame, const std::shared_ptr<Image>& image,
                         RenderSettings settings = {});

    /// Shows the last frame in one of the application's framebuffers. Only `draw` can share depth with it.
    void present(const Destination& destination);
    /// Compiles every shader that the manager's instances need with these lights and settings, in view or not. It
    /// changes no view.
    void warmUp(MeshRenderManager& manager, const Frame& frame, RenderSettings settings = {});
    /// Of the latest frame with `timePasses` that the device has finished.
    [[nodiscard]] std::vector<PassTime> passTimes();

    /// The colour of the last frame, with straight alpha.
    [[nodiscard]] Image readImage();
    /// Starts to read every output of the last frame, and does not wait.
    [[nodiscard]] PendingCapture startCapture();

    /// What the data outputs would hold at one pixel, counted from the top left. It draws only what is near that pixel.
    [[nodiscard]] std::optional<SurfacePoint> pick(MeshRenderManager& manager, const View& view,
                                                   const glm::ivec2& pixel, RenderSettings settings = {},
                                                   const PickOptions& options = {});
    /// The identities in a rectangle of the picture, each once and in order. Instances that differ at most in
    /// `Identity::part` are `Inside` only together.
    [[nodiscard]] std::vector<Identity> select(MeshRenderManager& manager, const View& view, const SelectionBox& box,
                                               RenderSettings settings = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace sheaf
