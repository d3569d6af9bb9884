#include "frame/frame_request.hpp"

#include "frame/game_effects/effect_facts.hpp"
#include "frame/planning/blend_method.hpp"
#include "frame/planning/frame_inputs.hpp"

namespace sheaf {
namespace {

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

/// The camera of the picture that the frame is a tile of, and where the frame lies in that.
WholePicture placeInWhole(WholePicture whole, const Frame& frame, const RenderSettings& settings) {
    const glm::ivec2 size(settings.width, settings.height);
    whole.camera = Frustum::of(frame.view, settings);
    whole.size = size * settings.supersampling;
    if (!frame.tile) return whole;

    const PictureTile& tile = *frame.tile;
    const glm::ivec2 corner(tile.corner.x, tile.wholeSize.y - tile.corner.y - size.y);
    const glm::dvec2 pixel = (whole.camera.high - whole.camera.low) / glm::dvec2(size);
    whole.camera.low -= pixel * glm::dvec2(corner);
    whole.camera.high = whole.camera.low + pixel * glm::dvec2(tile.wholeSize);
    whole.size = tile.wholeSize * settings.supersampling;
    whole.corner = corner * settings.supersampling;
    return whole;
}

} // namespace

FrameFacts findFacts(const FrameRequest& request, const Refiner::Run& run, ViewStorage* storage) {
    const auto& [manager, frame, settings, destination, given] = request;
    Frustum camera = Frustum::of(frame.view, settings);
    Viewpoint viewpoint = camera.viewpoint(frame.view, settings);
    // A pass of the user's may count on the order.
    viewpoint.sortsBlended =
        !blendsByPixel(settings, manager.renderer().capabilities()) || !settings.customPasses.empty();

    // Clip planes and shadows are fitted to what the whole picture shows, so that its tiles agree.
    WholePicture whole = placeInWhole(given, frame, settings);
    View wholeView = frame.view;
    wholeView.window = {whole.camera.low, whole.camera.high};
    if (storage) manager.cull(frame.tile ? whole.camera.viewpoint(wholeView, settings) : viewpoint, storage->visible);
    DrawList::Summary visible = storage ? storage->visible.summary() : DrawList::Summary();
    const Bounds drawables = boundsInView(frame, camera);
    for (Frustum* fitted : {&camera, &whole.camera})
        fitted->fitDepth(std::min(visible.bounds.min.z, drawables.min.z), std::max(visible.farthest, drawables.max.z));
    if (storage && frame.tile) {
        manager.cull(viewpoint, storage->visible);
        visible.kinds = storage->visible.summary().kinds;
    }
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
            needsStoredLight(manager, settings, hasAirborneEffects(frame)),
            QualityChoices::of(settings),
            run.jitter,
            run.finishes,
            run.stillFrames,
            run.step,
            whole};
}

} // namespace sheaf
