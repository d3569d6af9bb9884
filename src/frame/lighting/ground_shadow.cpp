#include "frame/lighting/ground_shadow.hpp"

#include "frame/lighting/shadow_atlas.hpp"

namespace sheaf {
namespace {

constexpr int groundTexels = 256;
constexpr TextureShape groundShape{TextureFormat::R8, glm::ivec2(groundTexels)};
/// As shares of the casters' size: how far the picture goes beyond them, and how far aside a caster counts.
constexpr double groundMargin = 0.25, groundReach = 0.4;

/// Looks down, with X to the right and -Z up.
constexpr glm::mat3 downwards(1, 0, 0, 0, 0, -1, 0, 1, 0);

/// Depth grows upwards, so the test chooses between the highest and the lowest surface.
PassTexture drawHeights(PassContext& context, DrawList& list, const Frustum& fromAbove, DepthTest test, Queue first,
                        Queue last) {
    const PassTexture heights = context.scratch({TextureFormat::Depth32Float, glm::ivec2(2 * groundTexels)});
    context.begin({.depth = heights, .clearDepth = test == DepthTest::Less ? 1.f : 0.f});
    DrawPass pass = depthPassThrough(context, fromAbove);
    pass.firstQueue = first;
    pass.lastQueue = last;
    pass.depthTest = test;
    pass.bothSides = true;
    context.manager.draw(list, pass);
    return heights;
}

} // namespace

void GroundShadow::provide(PassContext& context) {
    Viewpoint everywhere = casterViewpoint(context, {.orientation = downwards});
    everywhere.planes = {};
    context.manager.cull(everywhere, casters_);
    const DrawList::Summary& casters = casters_.summary();
    if (casters.count == 0) return context.setUniform({"groundShadowPlace", glm::vec3(0)});

    const std::pair contents(casters.fingerprint, context.visible.fingerprint);
    if (drawn_ != contents || casters.movesVertices || sectionPlanes_ != context.settings.sectionPlanes) {
        drawn_.reset();
        fit(context.camera);
        draw(context);
        drawn_ = contents;
        sectionPlanes_ = context.settings.sectionPlanes;
    }
    const double side = fromAbove_.high.x - fromAbove_.low.x;
    const glm::dvec2 eye((context.camera.position - fromAbove_.position) * glm::dmat3(downwards));
    context.setUniform({"groundShadow", texture_});
    context.setUniform({"groundShadowPlace", glm::dvec3(eye / side + 0.5, 1 / side)});
}

void GroundShadow::fit(const Frustum& camera) {
    const Bounds& bounds = casters_.summary().bounds;
    const double size = std::max({bounds.size().x, bounds.size().y, 1e-9});
    const glm::dvec2 corner(size * (0.5 + groundMargin));
    const glm::dvec3 top(bounds.center().x, bounds.center().y, groundMargin * size - bounds.min.z);
    // A catcher that lies further below than this would show nothing anyway.
    const double depth = bounds.size().z + 4 * size;
    fromAbove_ = {camera.position + glm::dmat3(downwards) * top, downwards, false, -corner, corner, 0.0, depth};
}

void GroundShadow::draw(PassContext& context) {
    if (owner_.empty()) {
        owner_ = context.renderer.createTexture({groundTexels, groundTexels, groundShape.format});
        const SamplerId smooth =
            context.renderer.sampler({{.wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp, .mipmaps = MipFilter::None}});
        texture_ = {{owner_, smooth}, groundShape};
    }
    Viewpoint all = casterViewpoint(context, fromAbove_);
    all.selection = Selection::All;
    context.manager.cull(all, catchers_);
    const PassTexture ground =
        drawHeights(context, catchers_, fromAbove_, DepthTest::Greater, Queue::Underlay, Queue::Underlay);
    const PassTexture lowest =
        drawHeights(context, casters_, fromAbove_, DepthTest::Less, Queue::Opaque, Queue::Blended);
    const PassTexture highest =
        drawHeights(context, casters_, fromAbove_, DepthTest::Greater, Queue::Opaque, Queue::Blended);

    context.fill(texture_, {"sheaf/screen/ground_shadow.frag"},
                 {{"ground", ground},
                  {"lowest", lowest},
                  {"highest", highest},
                  {"depthRange", *fromAbove_.farPlane / (fromAbove_.high.x - fromAbove_.low.x)},
                  {"reach", groundReach / (1 + 2 * groundMargin)}});
    const PassTexture halfBlurred = context.scratch(groundShape);
    context.fill(halfBlurred, {"sheaf/screen/ground_shadow_blur.frag"}, {{"source", texture_}, {"side", 1}});
    context.fill(texture_, {"sheaf/screen/ground_shadow_blur.frag"}, {{"source", halfBlurred}, {"side", -1}});
}

} // namespace sheaf
