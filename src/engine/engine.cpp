#include <sheaf/engine/engine.hpp>

#include "engine/live_reload.hpp"
#include "engine/scene_mirror.hpp"

#include <sheaf/loaders/builtin_loaders.hpp>

#include <unordered_map>

namespace sheaf {

namespace {

/// All that goes when a context is lost.
struct Device {
    Device(std::unique_ptr<IRenderer> device, const BatchOptions& options)
        : renderer(device ? std::move(device) : throw Error(ErrorCode::InvalidArgument, "an engine needs a renderer")),
          library(*renderer, options), frames(*renderer) {}

    /// Brought up to date.
    SceneMirror& mirrorOf(const Scene& scene) {
        for (const Scene::State* gone : goneScenes->take()) mirrors.erase(gone);
        auto found = mirrors.find(SceneMirror::keyOf(scene));
        if (found == mirrors.end())
            found = mirrors.try_emplace(SceneMirror::keyOf(scene), scene, library.createSibling(), goneScenes).first;
        try {
            found->second.update();
        } catch (...) {
            // It may be half changed, so the next frame starts a new one.
            mirrors.erase(found);
            throw;
        }
        return found->second;
    }

    // `view` may be null in these.

    void draw(RenderView* view, const Scene& scene, const View& camera, const Destination& destination,
              RenderSettings settings) {
        if (destination.viewport.width <= 0 || destination.viewport.height <= 0) return;
        const RendererScope scope(*renderer);
        SceneMirror& mirror = mirrorOf(scene);
        frames.draw(mirror.manager(), frameOf(view, mirror, camera), destination, std::move(settings));
    }
    TargetId render(RenderView* view, const Scene& scene, const View& camera, const RenderSettings& settings) {
        const RendererScope scope(*renderer);
        SceneMirror& mirror = mirrorOf(scene);
        return frames.render(mirror.manager(), frameOf(view, mirror, camera), settings);
    }
    Image renderImage(RenderView* view, const Scene& scene, const View& camera, const RenderSettings& settings) {
        const RendererScope scope(*renderer);
        SceneMirror& mirror = mirrorOf(scene);
        return frames.renderImage(mirror.manager(), frameOf(view, mirror, camera), settings);
    }
    Capture capture(RenderView* view, const Scene& scene, const View& camera, const RenderSettings& settings) {
        const RendererScope scope(*renderer);
        SceneMirror& mirror = mirrorOf(scene);
        return frames.capture(mirror.manager(), frameOf(view, mirror, camera), settings);
    }
    void renderToTexture(RenderView* view, const Scene& scene, const View& camera, const std::shared_ptr<Image>& image,
                         RenderSettings settings) {
        const RendererScope scope(*renderer);
        SceneMirror& mirror = mirrorOf(scene);
        frames.renderToTexture(mirror.manager(), frameOf(view, mirror, camera), image, std::move(settings));
    }

    static Frame frameOf(RenderView* view, const SceneMirror& mirror, const View& camera) {
        return {.view = camera, .lights = mirror.lights(), .renderView = view, .drawables = mirror.drawables()};
    }

    std::unique_ptr<IRenderer> renderer;
    /// Stays empty. The mirrors' managers are its siblings, so scenes share programs and GPU copies.
    MeshRenderManager library;
    FrameRenderer frames;
    std::shared_ptr<GoneScenes> goneScenes = std::make_shared<GoneScenes>();
    std::unordered_map<const Scene::State*, SceneMirror> mirrors;
};

} // namespace

struct Engine::State {
    BatchOptions options;
    std::unique_ptr<Device> device;
    ResourceManager resources;
};

Engine Engine::headless(const EngineOptions& options) {
    GlOptions gl = options.gl;
    if (!gl.onWarning) gl.onWarning = options.batching.onWarning;
    return Engine(createHeadlessRenderer(gl, options.device), options.batching);
}

Engine Engine::onCurrentContext(const GetProcAddress& getProcAddress, const EngineOptions& options) {
    return Engine(createHostRenderer(getProcAddress, options.gl), options.batching);
}

Engine::Engine(std::unique_ptr<IRenderer> renderer, const BatchOptions& options)
    : state_(std::make_unique<State>(State{options, std::make_unique<Device>(std::move(renderer), options)})) {
    addBuiltinLoaders(resources());
    resources().setWarningHandler(options.onWarning);
}

Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

ResourceManager& Engine::resources() {
    return state_->resources;
}

IRenderer& Engine::renderer() {
    return *state_->device->renderer;
}

void Engine::recover(std::unique_ptr<IRenderer> renderer) {
    auto device = std::make_unique<Device>(std::move(renderer), state_->options);
    state_->device->renderer->abandon();
    state_->device = std::move(device);
}

void Engine::draw(const Scene& scene, const View& camera, const Destination& destination, RenderSettings settings) {
    state_->device->draw(nullptr, scene, camera, destination, std::move(settings));
}

void Engine::draw(RenderView& view, const Scene& scene, const View& camera, const Destination& destination,
                  RenderSettings settings) {
    state_->device->draw(&view, scene, camera, destination, std::move(settings));
}

TargetId Engine::render(const Scene& scene, const View& camera, const RenderSettings& settings) {
    return state_->device->render(nullptr, scene, camera, settings);
}

TargetId Engine::render(RenderView& view, const Scene& scene, const View& camera, const RenderSettings& settings) {
    return state_->device->render(&view, scene, camera, settings);
}

Image Engine::renderImage(const Scene& scene, const View& camera, const RenderSettings& settings) {
    return state_->device->renderImage(nullptr, scene, camera, settings);
}

Image Engine::renderImage(RenderView& view, const Scene& scene, const View& camera, const RenderSettings& settings) {
    return state_->device->renderImage(&view, scene, camera, settings);
}

Capture Engine::capture(const Scene& scene, const View& camera, const RenderSettings& settings) {
    return state_->device->capture(nullptr, scene, camera, settings);
}

Capture Engine::capture(RenderView& view, const Scene& scene, const View& camera, const RenderSettings& settings) {
    return state_->device->capture(&view, scene, camera, settings);
}

void Engine::renderToTexture(const Scene& scene, const View& camera, const std::shared_ptr<Image>& image,
                             RenderSettings settings) {
    state_->device->renderToTexture(nullptr, scene, camera, image, std::move(settings));
}

void Engine::renderToTexture(RenderView& view, const Scene& scene, const View& camera,
                             const std::shared_ptr<Image>& image, RenderSettings settings) {
    state_->device->renderToTexture(&view, scene, camera, image, std::move(settings));
}

PendingCapture Engine::startCapture() {
    return state_->device->frames.startCapture();
}

std::optional<Hit> Engine::pick(const Scene& scene, const View& camera, const glm::ivec2& pixel,
                                const RenderSettings& settings, const PickOptions& options) {
    MeshRenderManager& manager = state_->device->mirrorOf(scene).manager();
    const std::optional<SurfacePoint> point = state_->device->frames.pick(manager, camera, pixel, settings, options);
    if (!point) return std::nullopt;
    // An orthographic camera's rays start all over its plane.
    const bool isPerspective = camera.lens.projection == Projection::Perspective;
    return Hit{.node = scene.nodeWithId(point->identity.id),
               .part = point->identity.part,
               .position = point->position,
               .normal = point->normal,
               .distance = isPerspective ? glm::distance(camera.transform.translation, point->position) : point->depth,
               .primitive = point->primitive};
}

std::vector<NodeId> Engine::select(const Scene& scene, const View& camera, const SelectionBox& box,
                                   const RenderSettings& settings) {
    MeshRenderManager& manager = state_->device->mirrorOf(scene).manager();
    std::vector<NodeId> nodes;
    // The parts of a node follow each other.
    for (const Identity& identity : state_->device->frames.select(manager, camera, box, settings))
        if (nodes.empty() || nodes.back().index != identity.id) nodes.push_back(scene.nodeWithId(identity.id));
    return nodes;
}

Image Engine::readImage() {
    return state_->device->frames.readImage();
}

void Engine::settle(const Scene& scene) {
    const RendererScope scope(renderer());
    state_->device->mirrorOf(scene).manager().settle();
}

void Engine::warmUp(const Scene& scene, const RenderSettings& settings) {
    const RendererScope scope(renderer());
    SceneMirror& mirror = state_->device->mirrorOf(scene);
    state_->device->frames.warmUp(mirror.manager(), Device::frameOf(nullptr, mirror, Camera::framing(scene.bounds())),
                                  settings);
}

ReloadReport Engine::reloadChanged(Scene& scene, RenderSettings& settings) {
    return applyChanges(resources().loadChanged(), scene, settings,
                        [&](const MeshPart& part, const RenderSettings& tried) {
                            MeshRenderManager trial = state_->device->library.createSibling();
                            trial.addInstance(trial.addPart(part), {});
                            const std::vector<PlacedLight> lights = scene.lights();
                            state_->device->frames.warmUp(trial, {Camera::framing(part.bounds()), lights}, tried);
                        });
}

std::vector<PassTime> Engine::passTimes() {
    return state_->device->frames.passTimes();
}

} // namespace sheaf
