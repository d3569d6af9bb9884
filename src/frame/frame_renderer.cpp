#include <sheaf/frame/frame_renderer.hpp>

#include "batch/manager_access.hpp"
#include "core/at_end.hpp"
#include "core/hidden.hpp"
#include "core/text.hpp"
#include "frame/game_effects/effect_facts.hpp"
#include "frame/pass_list.hpp"
#include "frame/passes/builtin_pass.hpp"
#include "frame/passes/pick_pass.hpp"
#include "frame/planning/pass_runner.hpp"
#include "frame/validation.hpp"
#include "frame/views/implicit_views.hpp"

namespace sheaf {
namespace {

/// Otherwise each surface tone-maps its own colour, straight into the 8-bit picture.
bool needsStoredLight(const MeshRenderManager& manager, const Frame& frame, const RenderSettings& settings) {
    const bool blends = manager.hasParts(Queue::Blended) || hasAirborneEffects(frame);
    const bool blendsLight =
        blends && settings.toneMapping != ToneMapping::None && manager.renderer().capabilities().floatTargets;
    const bool userSeesLight =
        !settings.passes.empty() || std::ranges::any_of(settings.customPasses, [](const CustomPass& custom) {
            return custom.point != PassPoint::BeforeScene && custom.point != PassPoint::AfterToneMapping;
        });
    const AntiAliasing method = QualityChoices::of(settings).antiAliasing;
    const bool blendsFrames = method == AntiAliasing::Temporal || method == AntiAliasing::Accumulated;
    return blendsLight || blendsFrames || userSeesLight || manager.hasParts(Queue::Transmissive) ||
           settings.bloom > 0 || settings.outputs.color == ColorOutput::Linear || settings.autoExposure.enabled;
}

/// Around the frame's drawables that are not wholly behind the camera, with depth in place of Z.
Bounds boundsInView(const Frame& frame, const Frustum& camera) {
    glm::mat3 toView = glm::transpose(camera.orientation);
    for (int column = 0; column < 3; ++column) toView[column].z = -toView[column].z;
    Bounds all;
    for (const PlacedDrawable& placed : frame.drawables) {
        if ((placed.layers & frame.view.layers) == 0) continue;
        Transform inView;
        inView.basis = toView * placed.transform.basis;
        inView.translation = glm::dmat3(toView) * (placed.transform.translation - camera.position);
        const Bounds box = placed.drawable->bounds().transformed(inView);
        if (box.max.z > 0) all.include(box);
    }
    return all;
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
    /// One call's arguments.
    struct Request {
        MeshRenderManager& manager;
        const Frame& frame;
        const RenderSettings& settings;
        const Destination* destination = nullptr;
    };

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
        } catch (...) {
            request.manager.endFrame();
            throw;
        }
        if (!request.frame.moreViewsFollow) request.manager.endFrame();
        last = view.storage;
        lastWaitedForShaders = request.settings.waitForShaders.value_or(true);
        return view.storage->result;
    }

    void drawInto(ViewState& view, const Request& request, bool isTimed) {
        const auto& [manager, frame, settings, destination] = request;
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

        view.motion.camera = frame.view;
        if (view.motion.isInUse) manager.markMotion(view.motion.instances);
        view.picturesShown = picturesShown;
        view.awaitsClouds = ManagerAccess::awaitsClouds(manager);
    }

    /// Runs the passes as far as one step of refinement needs them.
    void refine(ViewState& view, const Request& request, const Refiner::Run& run,
                std::span<const std::shared_ptr<IPass>> arranged) {
        Frame frame = request.frame;
        frame.view = run.camera;
        const FrameFacts facts =
            findFacts({request.manager, frame, request.settings, request.destination}, run, view.storage.get());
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
        isDrawing = true;
    }

    /// Finds what the camera sees, into `storage`, unless that is null.
    static FrameFacts findFacts(const Request& request, const Refiner::Run& run, ViewStorage* storage) {
        const auto& [manager, frame, settings, destination] = request;
        Frustum camera = Frustum::of(frame.view, settings);
        Viewpoint viewpoint = camera.viewpoint(frame.view, settings);
        // A pass of the user's may count on the order.
        viewpoint.sortsBlended =
            !blendsByPixel(settings, manager.renderer().capabilities()) || !settings.customPasses.empty();
        if (storage) manager.cull(viewpoint, storage->visible);
        const DrawList::Summary visible = storage ? storage->visible.summary() : DrawList::Summary();
        const Bounds drawables = boundsInView(frame, camera);
        camera.fitDepth(std::min(visible.bounds.min.z, drawables.min.z), std::max(visible.farthest, drawables.max.z));
        if (storage) storage->slices.cull(manager, camera, viewpoint, storage->visible);

        const glm::ivec2 size = glm::ivec2(settings.width, settings.height) * settings.supersampling;
        return {manager.renderer(),
                manager,
                frame,
                settings,
                destination,
                camera,
                size,
                visible,
                needsStoredLight(manager, frame, settings),
                QualityChoices::of(settings),
                run.jitter,
                run.finishes,
                run.stillFrames,
                run.step};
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
