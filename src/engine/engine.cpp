#include <sheaf/engine/engine.hpp>

#include "engine/scene_mirror.hpp"

#include <sheaf/loaders/builtin_loaders.hpp>

#include <algorithm>
#include <list>

namespace sheaf {

struct Engine::State {
    State(std::unique_ptr<IRenderer> device, const BatchOptions& options)
        : renderer(std::move(device)), library(*renderer, options), frames(*renderer) {
        addBuiltinLoaders(resources);
        resources.setWarningHandler(options.onWarning);
    }

    /// Brought up to date.
    SceneMirror& mirrorOf(const Scene& scene) {
        mirrors.remove_if([](const SceneMirror& mirror) { return mirror.sceneIsGone(); });
        auto found =
            std::ranges::find_if(mirrors, [&](const SceneMirror& mirror) { return mirror.mirrors(scene); });
        if (found == mirrors.end()) found = mirrors.emplace(found, scene, library.createSibling());
        try {
            found->update();
        } catch (...) {
            // It may be half changed, so the next frame starts a new one.
            mirrors.erase(found);
            throw;
        }
        return *found;
    }

    std::unique_ptr<IRenderer> renderer;
    ResourceManager resources;
    /// Stays empty. The mirrors' managers are its siblings, so scenes share programs and GPU copies.
    MeshRenderManager library;
    FrameRenderer frames;
    std::list<SceneMirror> mirrors;
};

Engine Engine::headless(const EngineOptions& options) {
    return Engine(createHeadlessRenderer(options.device), options.batching);
}

Engine::Engine(std::unique_ptr<IRenderer> renderer, const BatchOptions& options) {
    if (!renderer) fail(ErrorCode::InvalidArgument, "an engine needs a renderer");
    state_ = std::make_unique<State>(std::move(renderer), options);
}

Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

ResourceManager& Engine::resources() {
    return state_->resources;
}

IRenderer& Engine::renderer() {
    return *state_->renderer;
}

TargetId Engine::render(const Scene& scene, const View& camera, const RenderSettings& settings) {
    SceneMirror& mirror = state_->mirrorOf(scene);
    const TargetId target = state_->frames.render(
        mirror.manager(), {.view = camera, .lights = mirror.lights(), .previousView = mirror.lastView}, settings);
    mirror.lastView = camera;
    return target;
}

Capture Engine::capture(const Scene& scene, const View& camera, const RenderSettings& settings) {
    render(scene, camera, settings);
    return startCapture().get();
}

PendingCapture Engine::startCapture() {
    return state_->frames.startCapture();
}

std::optional<Hit> Engine::pick(const Scene& scene, const View& camera, const glm::ivec2& pixel,
                                const RenderSettings& settings) {
    const auto point = state_->frames.pick(state_->mirrorOf(scene).manager(), camera, pixel, settings);
    if (!point) return std::nullopt;
    const Ray ray = Camera{camera}.ray(pixel, {settings.width, settings.height});
    return Hit{scene.nodeWithId(point->identity.id), point->identity.part, point->position, point->normal,
               glm::distance(ray.origin, point->position)};
}

Image Engine::readImage() {
    return state_->frames.readImage();
}

Image Engine::renderImage(const Scene& scene, const View& camera, const RenderSettings& settings) {
    render(scene, camera, settings);
    return readImage();
}

void Engine::renderToTexture(const Scene& scene, const View& camera, const std::shared_ptr<Image>& image,
                             RenderSettings settings) {
    if (!image) fail(ErrorCode::InvalidArgument, "rendering to a texture needs an image");
    settings.width = image->width();
    settings.height = image->height();
    settings.outputs.color = ColorOutput::Srgb;
    state_->library.showInPlaceOf(image, render(scene, camera, settings));
}

} // namespace sheaf
