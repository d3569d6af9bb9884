#include "frame/lighting/shadow_atlas.hpp"

#include "batch/manager_access.hpp"

namespace sheaf {
namespace {

/// Squares of falling power-of-two sizes, laid along a Z-order curve, leave no gaps.
int everySecondBit(std::uint64_t bits) {
    int value = 0;
    for (int bit = 0; bit < 16; ++bit) value |= static_cast<int>(bits >> 2 * bit & 1) << bit;
    return value;
}

DrawPass casterPass(const PassContext& context, const Frustum& frustum, Queue first, Queue last) {
    DrawPass pass = depthPassThrough(context, frustum);
    pass.firstQueue = first;
    pass.lastQueue = last;
    pass.depthBias = {-1, -2};
    // A wall blocks the sun from either side, but a lamp shines out of its own bulb.
    pass.bothSides = !frustum.isPerspective;
    return pass;
}

} // namespace

Viewpoint casterViewpoint(const FrameFacts& facts, const Frustum& frustum) {
    Viewpoint viewpoint = frustum.viewpoint(facts.frame.view, facts.settings);
    viewpoint.cullsHidden = false;
    viewpoint.selection = Selection::ShadowCasters;
    return viewpoint;
}

DrawPass depthPassThrough(const PassContext& context, const Frustum& frustum) {
    DrawPass pass = context.scenePass(DrawPass::Kind::Shape);
    pass.view = frustum.viewMatrix();
    pass.projection = frustum.projection(context.renderer.capabilities().zeroToOneDepth);
    pass.pixelScale = context.settings.pixelRatio;
    return pass;
}

const DrawList::Summary& ShadowAtlas::probe(const FrameFacts& context, const Frustum& frustum) {
    if (used_ == slots_.size()) slots_.emplace_back();
    DrawList& casters = slots_[used_].view.casters;
    context.manager.cull(casterViewpoint(context, frustum), casters);
    return casters.summary();
}

void ShadowAtlas::keep(const Frustum& frustum, int size) {
    largestTile_ = used_ == 0 ? size : std::max(largestTile_, size);
    View& view = slots_[used_++].view;
    view.frustum = frustum;
    view.tile = {0, 0, size, size};
}

glm::ivec2 ShadowAtlas::placeTiles() {
    std::uint64_t usedTexels = 0;
    glm::ivec2 needed(1);
    const auto take = [&](int size) {
        const glm::ivec2 corner(everySecondBit(usedTexels), everySecondBit(usedTexels >> 1));
        usedTexels += std::uint64_t(size) * size;
        needed = glm::max(needed, corner + size);
        return Rectangle{corner.x, corner.y, size, size};
    };
    for (int size = largestTile_; size > 0; size /= 2) {
        for (std::size_t i = 0; i < used_; ++i) {
            View& view = slots_[i].view;
            if (view.tile.width == size) view.tile = take(size);
            if (view.tile.width != 2 * size || !view.hasGlass()) continue;
            view.glassDepth = take(size);
            view.glassTint = take(size);
        }
    }
    return needed;
}

void ShadowAtlas::resize(IRenderer& renderer, const glm::ivec2& size) {
    // The old one goes first, since both may be large.
    texture_ = {};
    owner_ = {};
    owner_ = renderer.createTexture({size.x, size.y, TextureFormat::Depth32Float});
    const SamplerId plain =
        renderer.sampler({{Wrap::Clamp, Wrap::Clamp, Filter::Nearest, Filter::Nearest, MipFilter::None}});
    comparing_ =
        renderer.sampler({.sampler = {Wrap::Clamp, Wrap::Clamp, Filter::Linear, Filter::Linear, MipFilter::None},
                          .comparesDepth = true});
    texture_ = {{owner_, plain}, {TextureFormat::Depth32Float, size}};
}

void ShadowAtlas::draw(PassContext& context) {
    const glm::ivec2 present = texture_.shape.size, needed = glm::max(present, placeTiles());
    const bool allStale = needed != present || sectionPlanes_ != context.settings.sectionPlanes;
    // Another view may draw over the tile of one that sits this frame out.
    for (std::size_t i = allStale ? 0 : used_; i < slots_.size(); ++i) slots_[i].drawn.reset();
    if (needed != present) resize(context.renderer, needed);
    sectionPlanes_ = context.settings.sectionPlanes;

    std::optional<PassTexture> tints;
    for (std::size_t i = 0; i < used_; ++i) {
        auto& [view, drawn] = slots_[i];
        const Contents contents{view.frustum, view.tile, view.glassCorners(), view.casters.summary().fingerprint};
        if (drawn == contents && !view.casters.summary().movesVertices) continue;
        drawn.reset();
        drawSolids(context, view);
        if (view.hasGlass()) {
            if (!tints) tints = context.scratch({TextureFormat::Rgba8, glm::ivec2(largestTile_ / 2)});
            if (!drawGlass(context, view, *tints)) continue;
        }
        drawn = contents;
    }
}

void ShadowAtlas::drawSolids(PassContext& context, View& view) const {
    context.begin({.depth = texture_, .clearDepth = 0, .viewport = view.tile});
    context.manager.draw(view.casters, casterPass(context, view.frustum, Queue::Opaque, Queue::Underlay));
    // Only those with `solidShadow` are in the list.
    if (view.casters.summary().has(Queue::Blended))
        context.manager.draw(view.casters, casterPass(context, view.frustum, Queue::Blended, Queue::Blended));
}

bool ShadowAtlas::drawGlass(PassContext& context, View& view, const PassTexture& tints) {
    const Frustum& frustum = view.frustum;
    context.begin({.depth = texture_, .clearDepth = 0, .viewport = view.glassDepth});
    DrawPass depths = casterPass(context, frustum, Queue::Transmissive, Queue::Transmissive);
    // Surfaces lift themselves by texels of the finer tile, which is too little here.
    depths.depthBias *= 2;
    context.manager.draw(view.casters, depths);

    const int size = view.glassTint.width;
    context.begin({.colors = {tints}, .clearColor = glm::vec4(1), .viewport = {0, 0, size, size}});
    context.setUniform({"shadowAtlas", values()});
    context.setUniform({"solidCorner", glm::vec2(view.tile.x, view.tile.y)});
    context.setUniform({"lightPlace", frustum.isPerspective ? glm::vec4(frustum.position - context.camera.position, 1)
                                                            : glm::vec4(frustum.orientation[2], 0)});
    if (!glassShader_) glassShader_ = std::make_shared<Shader>(Shader::builtin("sheaf/passes/glass_shadow.frag"));
    DrawPass colors = casterPass(context, frustum, Queue::Transmissive, Queue::Transmissive);
    colors.kind = DrawPass::Kind::Color;
    colors.fragment = glassShader_;
    colors.blend = BlendMode::Multiply;
    colors.depthBias = {};
    // Glass whose shader is not done casts no shadow yet, and holds up no frame.
    const bool isReady =
        context.settings.waitForShaders.value_or(true) || ManagerAccess::compile(context.manager, view.casters, colors);
    if (isReady) context.manager.draw(view.casters, colors);

    context.begin({.depth = texture_, .viewport = view.glassTint});
    context.drawScreen({glassTintShader}, {{"source", tints}, {"size", size}}, {.depthTest = DepthTest::Always});
    return isReady;
}

} // namespace sheaf
