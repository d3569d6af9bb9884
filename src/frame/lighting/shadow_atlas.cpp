#include "frame/lighting/shadow_atlas.hpp"

namespace sheaf {
namespace {

/// Squares of falling power-of-two sizes, laid along a Z-order curve, leave no gaps.
int everySecondBit(std::uint64_t bits) {
    int value = 0;
    for (int bit = 0; bit < 16; ++bit) value |= static_cast<int>(bits >> 2 * bit & 1) << bit;
    return value;
}

} // namespace

void ShadowAtlas::clear() {
    used_ = 0;
    usedTexels_ = 0;
}

const DrawList::Summary& ShadowAtlas::probe(const FrameFacts& context, const Frustum& frustum) {
    if (used_ == slots_.size()) slots_.emplace_back();
    Viewpoint viewpoint = frustum.viewpoint(context.frame.view, context.settings);
    viewpoint.cullsHidden = false;
    viewpoint.selection = Selection::ShadowCasters;
    DrawList& casters = slots_[used_].view.casters;
    context.manager.cull(viewpoint, casters);
    return casters.summary();
}

const ShadowAtlas::View& ShadowAtlas::keep(const Frustum& frustum, int size) {
    View& view = slots_[used_++].view;
    view.frustum = frustum;
    view.tile = {everySecondBit(usedTexels_), everySecondBit(usedTexels_ >> 1), size, size};
    usedTexels_ += std::uint64_t(size) * size;
    return view;
}

PassTexture ShadowAtlas::draw(PassContext& context) {
    const glm::ivec2 present = texture_.shape.size;
    glm::ivec2 needed = glm::max(present, 1);
    for (std::size_t i = 0; i < used_; ++i)
        needed = glm::max(needed, glm::ivec2(view(i).tile.x, view(i).tile.y) + view(i).tile.width);
    const bool allStale = needed != present || sectionPlanes_ != context.settings.sectionPlanes;
    // Another view may draw over the tile of one that sits this frame out.
    for (std::size_t i = allStale ? 0 : used_; i < slots_.size(); ++i) slots_[i].drawn.reset();
    if (needed != present) {
        // The old one goes first, since both may be large.
        texture_ = {};
        owner_ = {};
        owner_ = context.renderer.createTexture({needed.x, needed.y, TextureFormat::Depth32Float});
        const SamplerId comparing = context.renderer.sampler(
            {.sampler = {Wrap::Clamp, Wrap::Clamp, Filter::Linear, Filter::Linear, MipFilter::None},
             .comparesDepth = true});
        texture_ = {{owner_, comparing}, {TextureFormat::Depth32Float, needed}};
    }
    sectionPlanes_ = context.settings.sectionPlanes;

    for (std::size_t i = 0; i < used_; ++i) {
        auto& [view, drawn] = slots_[i];
        const Contents contents{view.frustum, view.tile, view.casters.summary().fingerprint};
        if (drawn == contents && !view.casters.summary().movesVertices) continue;
        drawn.reset();
        context.begin({.depth = texture_, .clearDepth = 0, .viewport = view.tile});
        DrawPass pass = context.scenePass(DrawPass::Kind::Shape);
        pass.view = view.frustum.viewMatrix();
        pass.projection = view.frustum.projection(context.renderer.capabilities().zeroToOneDepth);
        pass.pixelScale = context.settings.pixelRatio;
        pass.depthBias = {-1, -2};
        // A wall blocks the sun from either side, but a lamp shines out of its own bulb.
        pass.bothSides = pass.bothSides || !view.frustum.isPerspective;
        context.manager.draw(view.casters, pass);
        drawn = contents;
    }
    return texture_;
}

} // namespace sheaf
