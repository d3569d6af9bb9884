#pragma once

#include <sheaf/frame/frame_renderer.hpp>
#include <sheaf/gpu/headless.hpp>
#include <sheaf/gpu/host_context.hpp>
#include <sheaf/resource/resource_manager.hpp>
#include <sheaf/scene/scene.hpp>

#include <memory>

namespace sheaf {

/// Choices for a new engine.
struct EngineOptions {
    GlOptions gl; ///< For the OpenGL back end.
    /// For a headless engine: a position in `listDevices()`.
    std::optional<int> device;
    /// Its warning handler also serves the resource manager and the device.
    BatchOptions batching;
};

/// What `Engine::reloadChanged` did.
struct ReloadReport {
    /// Those that were read again.
    std::vector<std::filesystem::path> files;
    /// Why some did not load or compile. Their last good versions stay.
    std::vector<Error> errors;
};

/// A device, a resource manager with the built-in loaders, and everything needed to draw scenes. Use it on the thread
/// that made it. Engines share nothing, so each thread can have its own.
class SHEAF_API Engine {
public:
    /// An engine that needs no display, and no GPU either where Mesa is installed.
    [[nodiscard]] static Engine headless(const EngineOptions& options = {});
    /// An engine on your own OpenGL context, which must be current whenever the engine is used or destroyed.
    [[nodiscard]] static Engine onCurrentContext(const GetProcAddress& getProcAddress,
                                                 const EngineOptions& options = {});
    /// An engine on any back end.
    explicit Engine(std::unique_ptr<IRenderer> renderer, const BatchOptions& options = {});
    /// Moves; the source may then only be destroyed or assigned to.
    Engine(Engine&&) noexcept;
    /// Gives up what it held, and moves in the same way.
    Engine& operator=(Engine&&) noexcept;
    ~Engine();

    /// With the built-in loaders.
    [[nodiscard]] ResourceManager& resources();
    /// The device, for statistics and for drawing of your own.
    [[nodiscard]] IRenderer& renderer();

    /// For a lost context: abandons the renderer, and goes on with `renderer`. Scenes and resources stay as they are.
    void recover(std::unique_ptr<IRenderer> renderer);

    /// Draws into one of your framebuffers, at the size of its viewport, without waiting. An empty one is skipped.
    void draw(const Scene& scene, const View& camera, const Destination& destination, RenderSettings settings = {});
    /// Draws a picture at full detail and waits for it: 8-bit sRGB, with straight alpha. A large one is drawn in
    /// tiles, as `RenderSettings::tiling` says, and then leaves no last frame to read.
    [[nodiscard]] Image renderImage(const Scene& scene, const View& camera, const RenderSettings& settings = {});
    /// Hands a frame to the device without waiting. The target holds the picture until the next frame.
    TargetId render(const Scene& scene, const View& camera, const RenderSettings& settings = {});
    /// The colour of the last `render`.
    [[nodiscard]] Image readImage();
    /// As `renderImage`, for everything that `settings.outputs` asks for.
    [[nodiscard]] Capture capture(const Scene& scene, const View& camera, const RenderSettings& settings = {});
    /// Starts to read the outputs of the last `render`, so that the next frame can be drawn meanwhile.
    [[nodiscard]] PendingCapture startCapture();
    /// What a pixel shows, counted from the top left. The last frame stays as it is.
    [[nodiscard]] std::optional<Hit> pick(const Scene& scene, const View& camera, const glm::ivec2& pixel,
                                          const RenderSettings& settings = {}, const PickOptions& options = {});
    /// The nodes whose geometry is in a rectangle of the picture, each once. The last frame stays as it is.
    [[nodiscard]] std::vector<NodeId> select(const Scene& scene, const View& camera, const SelectionBox& box,
                                             const RenderSettings& settings = {});
    /// Draws a picture of `image`'s size that this engine's materials then show in its place, without leaving the
    /// device.
    void renderToTexture(const Scene& scene, const View& camera, const std::shared_ptr<Image>& image,
                         RenderSettings settings = {});

    // The same five calls for a view of your own. Those above keep one for each scene and destination.

    /// As `draw`.
    void draw(RenderView& view, const Scene& scene, const View& camera, const Destination& destination,
              RenderSettings settings = {});
    /// As `renderImage`.
    [[nodiscard]] Image renderImage(RenderView& view, const Scene& scene, const View& camera,
                                    const RenderSettings& settings = {});
    /// As `render`. The target holds the picture until this view's next frame.
    TargetId render(RenderView& view, const Scene& scene, const View& camera, const RenderSettings& settings = {});
    /// As `capture`.
    [[nodiscard]] Capture capture(RenderView& view, const Scene& scene, const View& camera,
                                  const RenderSettings& settings = {});
    /// As `renderToTexture`.
    void renderToTexture(RenderView& view, const Scene& scene, const View& camera, const std::shared_ptr<Image>& image,
                         RenderSettings settings = {});

    /// Finishes a scene's uploads, levels of detail and clusters. `renderImage` and `capture` do not need it.
    void settle(const Scene& scene);
    /// Uploads a scene and compiles its shaders for these settings, so that no later frame has to.
    void warmUp(const Scene& scene, const RenderSettings& settings = {});
    /// Brings in the images, meshes, materials, effects, shaders and models whose files have changed. Call it a few
    /// times a second, between frames.
    ReloadReport reloadChanged(Scene& scene, RenderSettings& settings);
    /// Of a recent frame with `timePasses`.
    [[nodiscard]] std::vector<PassTime> passTimes();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace sheaf
