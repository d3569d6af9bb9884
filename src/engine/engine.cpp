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

    SceneMirror& mirrorOf(const Scene& scene) {
        mirrors.remove_if([](const SceneMirror& mirror) { return mirror.sceneIsGone(); });
        const auto found =
            std::ranges::find_if(mirrors, [&](const SceneMirror& mirror) { return mirror.mirrors(scene); });
        return found != mirrors.end() ? *found : mirrors.emplace_back(scene, library.createSibling());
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
    try {
        mirror.update();
    } catch (...) {
        // It may be half changed, so the next frame starts a new one.
        state_->mirrors.remove_if([&](const SceneMirror& other) { return &other == &mirror; });
        throw;
    }
    return state_->frames.render(mirror.manager(), {camera, mirror.lights()}, settings);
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
    state_->library.showInPlaceOf(image, render(scene, camera, settings));
}

} // namespace sheaf
