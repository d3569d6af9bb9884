#include <sheaf/frame/frame_renderer.hpp>

#include "batch/manager_access.hpp"
#include "batch/sections/cap_request.hpp"
#include "core/at_end.hpp"
#include "core/hidden.hpp"
#include "core/text.hpp"
#include "frame/frame_request.hpp"
#include "frame/pass_list.hpp"
#include "frame/passes/builtin_textures.hpp"
#include "frame/passes/pick_pass.hpp"
#include "frame/planning/pass_runner.hpp"
#include "frame/tiles/tiled_capture.hpp"
#include "frame/validation.hpp"
#include "frame/views/implicit_views.hpp"

namespace sheaf {
namespace {

CapRequest capRequestOf(const RenderSettings& settings) {
    const SectionCaps& caps = settings.sectionCaps;
    // Edges have a line of their own where a plane cuts.
    CapRequest request{.outlineWidth = settings.edges.enabled ? 0 : caps.outlineWidth,
                       .outlineColor = caps.outlineColor,
                       .waitsForShaders = settings.waitForShaders.value_or(true)};
    if (caps.fill == SectionCaps::Fill::None) return request;
    for (const SectionPlane& plane : settings.sectionPlanes) {
        const glm::dvec3 normal = glm::normalize(glm::dvec3(plane.normal));
        request.planes[request.planeCount++] = {normal, -glm::dot(normal, plane.point)};
    }
    return request;
}

/// Fills `names` with the textures that a frame is for.
void listResults(const Outputs& outputs, const Destination* destination, std::vector<TextureName>& names) {
    names.clear();
    if (outputs.color != ColorOutput::None) names.push_back(FrameTexture::color);
    if (outputs.depth || outputs.ids || outputs.labels) names.push_back(BuiltinTexture::identities);
    if (outputs.normals) names.push_back(BuiltinTexture::normals);
    if (outputs.motion) names.push_back(BuiltinTexture::motion);
    if (destination && destination->depth.write) names.push_back(BuiltinTexture::depthForHost);
}

} // namespace

struct SHEAF_HIDDEN FrameRenderer::State {
    using Request = FrameRequest;

    explicit State(IRenderer& device) : renderer(device) {}

    /// The frame's own, or else the one that is kept for `place`.
    ViewState& viewFor(const MeshRenderManager& manager, const Frame& frame, const PicturePlace& place) {
        refuseNesting();
        return frame.renderView ? *frame.renderView->state_
                                : implicitViews.viewFor(ManagerAccess::identity(manager), place);
    }

    /// Draws the frame, and ends the manager's unless more views follow.
    const FrameResult& render(ViewState& view, const Request& request) {
        last.reset();
        try {
            drawInto(view, request, true);
            noteDrawn(view, request);
        } catch (...) {
            request.manager.endFrame();
            throw;
        }
        if (!request.frame.moreViewsFollow) request.manager.endFrame();
        last = view.storage;
        lastWaitedForShaders = request.settings.waitForShaders.value_or(true);
        return view.storage->result;
    }

    /// Draws a picture at full detail. One in tiles is returned, and any other is left as the last frame.
    std::optional<Capture> renderStill(MeshRenderManager& manager, const Frame& frame, RenderSettings settings,
                                       bool wantsData) {
        const RendererScope scope(renderer);
        ViewState& view = viewFor(manager, frame, {});
        last.reset();
        const AtEnd end([&] {
            if (!frame.moreViewsFollow) manager.endFrame();
        });
        settings.detailError = 0;
        settings.refinement.finishes = settings.refinement.finishes.value_or(true);
        validateButForSize(frame, settings, renderer.capabilities());
        validateSizeOfTiled(settings);
        manager.finishUploads();

        const TileLayout layout(manager, frame, settings);
        if (layout.count() == 1 || frame.tile) {
            Frame continued = frame;
            continued.moreViewsFollow = true;
            render(view, {manager, continued, settings});
            return std::nullopt;
        }
        if (!wantsData) settings.outputs = {.color = settings.outputs.color};
        view.moveTo(identity, ManagerAccess::identity(manager));
        const auto drawTile = [&](const Frame& tile, const RenderSettings& ofTile, const WholePicture& whole) {
            drawInto(view, {manager, tile, ofTile, nullptr, whole}, true);
        };
        Capture capture = captureInTiles(layout, frame, settings, view, drawTile);
        noteDrawn(view, {manager, frame, settings});
        return capture;
    }

    /// The view's next frame measures its motion from here.
    void noteDrawn(ViewState& view, const Request& request) const {
        view.motion.camera = request.frame.view;
        if (view.motion.isInUse) request.manager.markMotion(view.motion.instances);
        view.picturesShown = picturesShown;
        view.awaitsClouds = ManagerAccess::awaitsClouds(request.manager);
    }

    void drawInto(ViewState& view, const Request& request, bool isTimed) {
        const auto& [manager, frame, settings, destination, whole] = request;
        const RendererScope scope(renderer);
        begin(view, request);
        const AtEnd end([&] {
            isDrawing = false;
            passes.clear();
        });
        ViewStorage& storage = *view.storage;
        storage.result = {};
        timer.beginFrame(isTimed && settings.timePasses);
        const Refiner::Call call{manager, frame, settings, destination != nullptr, !storage.history.empty()};
        view.refiner.begin(call);
        const std::span<const std::shared_ptr<IPass>> arranged = passes.arrange(settings);
        while (const std::optional<Refiner::Run> step = view.refiner.nextStep(call))
            refine(view, request, *step, arranged);

        const bool drawsScene = settings.outputs.color != ColorOutput::None || !settings.customPasses.empty();
        const FrameFacts facts = findFacts(request, view.refiner.lastRun(call), drawsScene ? &storage : nullptr);
        timer.mark("cull");
        listResults(settings.outputs, destination, resultNames);
        runner.run({facts, storage, view.motion, arranged, resultNames, &timer});
        storage.result = collectResult(storage, settings);
    }

    /// Runs the passes as far as one step of refinement needs them.
    void refine(ViewState& view, const Request& request, const Refiner::Run& run,
                std::span<const std::shared_ptr<IPass>> arranged) {
        Frame frame = request.frame;
        frame.view = run.camera;
        const FrameFacts facts = findFacts(
            {request.manager, frame, request.settings, request.destination, request.whole}, run, view.storage.get());
        timer.mark("cull");

        const bool adds = run.step.average == RefinementStep::Average::Adds;
        const TextureName result = run.onlyGathers ? BuiltinTexture::gatheredLight
                                   : adds          ? BuiltinTexture::average
                                                   : FrameTexture::color;
        ViewMotion atRest;
        runner.run(
            {facts, *view.storage, run.step.number == 0 ? view.motion : atRest, arranged, {&result, 1}, &timer, false});
    }

    /// Runs a pass that answers a question about the picture, as a frame that disturbs no view.
    void ask(const std::shared_ptr<IPass>& pass, MeshRenderManager& manager, const View& view,
             RenderSettings settings) {
        // It finds what the last picture showed.
        settings.waitForShaders = settings.waitForShaders.value_or(lastWaitedForShaders);
        const RendererScope scope(renderer);
        const Frame frame{view};
        const Request request{manager, frame, settings};
        begin(pickView, request);
        const AtEnd end([&] { isDrawing = false; });
        runner.run({findFacts(request, {}, nullptr), *pickView.storage, pickView.motion, {&pass, 1}, {}, nullptr});
    }

    void refuseNesting() const {
        if (isDrawing)
            fail(ErrorCode::InvalidArgument, "a pass cannot start another frame; draw that one before or after");
    }

    /// Checks the request, and readies the view. The caller must clear `isDrawing`.
    void begin(ViewState& view, const Request& request) {
        refuseNesting();
        if (&request.manager.renderer() != &renderer)
            fail(ErrorCode::InvalidArgument, "the manager and the frame renderer belong to different devices");
        validate(request.frame, request.settings, renderer.capabilities());
        if (request.destination) validate(request.frame.view, *request.destination);
        view.moveTo(identity, ManagerAccess::identity(request.manager));
        ManagerAccess::capSections(request.manager, capRequestOf(request.settings));
        isDrawing = true;
    }

    FrameResult collectResult(ViewStorage& storage, const RenderSettings& settings) {
        const PassTexture color = runner.result(FrameTexture::color);
        const TextureShape wanted{pictureFormat(settings), {settings.width, settings.height}};
        if (color.texture && color.shape != wanted)
            fail(ErrorCode::InvalidArgument,
                 "a pass has left the colour in another shape than the picture's, which is ", settings.width, 'x',
                 settings.height, " in ", traitsOf(wanted.format).name, "; create it with plan.shapeOf");
        const auto targetOf = [&](TextureName name) {
            const PassTexture texture = runner.result(name);
            return texture.texture ? storage.textures.targetFor(renderer, {.colors = {texture}}) : TargetId();
        };
        return {.size = {settings.width, settings.height},
                .outputs = settings.outputs,
                .isOpaque = settings.background.kind != Background::Kind::Transparent,
                .color = targetOf(FrameTexture::color),
                .identity = targetOf(BuiltinTexture::identities),
                .normals = targetOf(BuiltinTexture::normals),
                .motion = targetOf(BuiltinTexture::motion),
                .colorTexture = color.texture,
                .depthForHost = runner.result(BuiltinTexture::depthForHost).texture};
    }

    /// It is empty if that frame has failed, or its view has gone.
    [[nodiscard]] FrameResult lastResult() const {
        const std::shared_ptr<const ViewStorage> storage = last.lock();
        return storage ? storage->result : FrameResult();
    }

    IRenderer& renderer;
    /// Views hold it weakly.
    std::shared_ptr<IRenderer*> identity = std::make_shared<IRenderer*>(&renderer);
    PassList passes;
    PassRunner runner{renderer};
    PassTimer timer{renderer};
    ImplicitViews implicitViews;
    ViewState pickView;
    std::shared_ptr<PickPass> pickPass = std::make_shared<PickPass>();
    std::shared_ptr<SelectionPass> selectionPass = std::make_shared<SelectionPass>();
    std::vector<TextureName> resultNames;
    std::weak_ptr<const ViewStorage> last;
    bool lastWaitedForShaders = true;
    std::uint64_t picturesShown = 0;
    bool isDrawing = false;
};

FrameRenderer::FrameRenderer(IRenderer& renderer) : state_(std::make_unique<State>(renderer)) {}
FrameRenderer::FrameRenderer(FrameRenderer&&) noexcept = default;
FrameRenderer& FrameRenderer::operator=(FrameRenderer&&) noexcept = default;
FrameRenderer::~FrameRenderer() = default;

TargetId FrameRenderer::render(MeshRenderManager& manager, const Frame& frame, const RenderSettings& settings) {
    return state_->render(state_->viewFor(manager, frame, {}), {manager, frame, settings}).color;
}

Capture FrameRenderer::capture(MeshRenderManager& manager, const Frame& frame, RenderSettings settings) {
    std::optional<Capture> tiled = state_->renderStill(manager, frame, std::move(settings), true);
    return tiled ? std::move(*tiled) : startCapture().get();
}

Image FrameRenderer::renderImage(MeshRenderManager& manager, const Frame& frame, RenderSettings settings) {
    const std::optional<Capture> tiled = state_->renderStill(manager, frame, std::move(settings), false);
    return tiled && tiled->color ? std::move(*tiled->color) : readImage();
}

void FrameRenderer::draw(MeshRenderManager& manager, const Frame& frame, const Destination& destination,
                         RenderSettings settings) {
    if (destination.viewport.width <= 0 || destination.viewport.height <= 0) {
        if (!frame.moreViewsFollow) manager.endFrame();
        return;
    }
    settings.width = destination.viewport.width;
    settings.height = destination.viewport.height;
    settings.waitForShaders = settings.waitForShaders.value_or(false);
    const RendererScope scope(state_->renderer);
    ViewState& view = state_->viewFor(manager, frame, PicturePlace::in(destination));
    state_->render(view, {manager, frame, settings, &destination}).present(state_->renderer, destination);
    ++state_->picturesShown;
}

void FrameRenderer::renderToTexture(MeshRenderManager& manager, const Frame& frame, const std::shared_ptr<Image>& image,
                                    RenderSettings settings) {
    if (!image) fail(ErrorCode::InvalidArgument, "rendering to a texture needs an image");
    settings.width = image->width();
    settings.height = image->height();
    settings.outputs.color = ColorOutput::Srgb;
    const RendererScope scope(state_->renderer);
    ViewState& view = state_->viewFor(manager, frame, PicturePlace::in(image));

    // A mirror is drawn again in a moment, but a picture that is made once must be right.
    constexpr std::uint64_t mostPicturesInAFrame = 16;
    const std::uint64_t shownSince = state_->picturesShown - view.picturesShown.value_or(state_->picturesShown);
    const bool isRepeated = shownSince > 0 && shownSince <= mostPicturesInAFrame;
    settings.waitForShaders = settings.waitForShaders.value_or(!isRepeated);
    manager.showInPlaceOf(image, state_->render(view, {manager, frame, settings}).color);
}

void FrameRenderer::present(const Destination& destination) {
    if (destination.depth.read || destination.depth.write)
        fail(ErrorCode::InvalidArgument, "a finished frame cannot share depth with your framebuffer; use draw");
    state_->lastResult().present(state_->renderer, destination);
}

void FrameRenderer::warmUp(MeshRenderManager& manager, const Frame& frame, RenderSettings settings) {
    state_->refuseNesting();
    // Drivers finish compiling only when they draw, so this draws, into a few pixels.
    settings.width = settings.height = 32;
    settings.detailError = 0;
    settings.refinement = {.finishes = false};
    manager.finishUploads();
    ManagerAccess::setWarmingUp(manager, true);
    const AtEnd end([&] { ManagerAccess::setWarmingUp(manager, false); });
    ViewState passing;
    state_->drawInto(passing, {manager, frame, settings}, false);
    state_->renderer.finish();
}

std::vector<PassTime> FrameRenderer::passTimes() {
    const RendererScope scope(state_->renderer);
    return state_->timer.times();
}

Image FrameRenderer::readImage() {
    return state_->lastResult().readImage(state_->renderer);
}

PendingCapture FrameRenderer::startCapture() {
    return state_->lastResult().startRead(state_->renderer);
}

std::optional<SurfacePoint> FrameRenderer::pick(MeshRenderManager& manager, const View& view, const glm::ivec2& pixel,
                                                RenderSettings settings, const PickOptions& options) {
    state_->pickPass->pixel = pixel;
    state_->pickPass->options = options;
    state_->ask(state_->pickPass, manager, view, std::move(settings));
    return state_->pickPass->found;
}

std::vector<Identity> FrameRenderer::select(MeshRenderManager& manager, const View& view, const SelectionBox& box,
                                            RenderSettings settings) {
    state_->selectionPass->box = box;
    state_->ask(state_->selectionPass, manager, view, std::move(settings));
    return std::move(state_->selectionPass->found);
}

} // namespace sheaf
