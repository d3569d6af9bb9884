#include "frame/render_surface.hpp"

namespace sheaf {

RenderSurface::RenderSurface(IRenderer& renderer, const Shape& shape) : shape_(shape) {
    TargetDescription target;
    constexpr Sampler unfiltered{Wrap::Clamp, Wrap::Clamp, Filter::Nearest, Filter::Nearest, MipFilter::None};
    for (int i = 0; shape.color && i < shape.colorCount; ++i) {
        colors_.push_back(renderer.createTexture(
            {shape.size.x, shape.size.y, *shape.color, TextureKind::Flat, 1, shape.mipmaps ? 0 : 1, shape.samples}));
        Sampler sampler = shape.color == TextureFormat::Rgba32UInt ? unfiltered : clampedSampler;
        if (shape.mipmaps) sampler.mipmaps = MipFilter::Linear;
        colorSampler_ = renderer.sampler({sampler});
        target.colors.push_back({colors_.back()});
    }
    if (shape.depth) {
        depth_ = renderer.createTexture({.width = shape.size.x,
                                         .height = shape.size.y,
                                         .format = TextureFormat::Depth32Float,
                                         .samples = shape.samples});
        depthSampler_ = renderer.sampler({unfiltered});
        target.depth = {depth_};
    }
    target_ = renderer.createTarget(target);
}

const RenderSurface& SurfacePool::take(const RenderSurface::Shape& shape) {
    for (Entry& entry : entries_) {
        if (entry.idleFrames == 0 || entry.surface.shape() != shape) continue;
        entry.idleFrames = 0;
        return entry.surface;
    }
    return entries_.emplace_back(Entry{RenderSurface(renderer_, shape)}).surface;
}

void SurfacePool::nextFrame() {
    // Long enough for a few views of different sizes to take turns.
    constexpr int patience = 8;
    entries_.remove_if([](const Entry& entry) { return entry.idleFrames >= patience; });
    for (Entry& entry : entries_) ++entry.idleFrames;
}

} // namespace sheaf
