#include "frame/data_pass.hpp"

namespace sheaf {
namespace {

RenderSurface::Shape shapeOf(const glm::ivec2& size, DataPass::Surface last) {
    return {.size = size, .color = TextureFormat::Rgba32UInt, .depth = true, .colorCount = last + 1};
}

template <class Texel>
Texel readTexel(IRenderer& renderer, const RenderSurface& surface, int index) {
    Texel texel{};
    const Owned<BufferId> buffer = renderer.startRead(surface.target(), index);
    renderer.readBuffer(buffer, std::as_writable_bytes(std::span(&texel, 1)));
    return texel;
}

} // namespace

void DataPass::drawInto(const FrameContext& context, const Frustum& part, const PassDescription& target, Surface last) {
    IRenderer& renderer = context.renderer;
    Viewpoint viewpoint = part.viewpoint(context.frame.view, context.settings);
    viewpoint.forData = true;
    if (last == MotionSurface) context.manager.trackMotion();
    context.manager.cull(viewpoint, list_);

    const auto frustumOf = [&](const View& view) {
        Frustum frustum = Frustum::of(view, context.settings);
        frustum.fitDepth(list_.summary().bounds.min.z, list_.summary().farthest);
        return frustum;
    };
    const Frustum camera = frustumOf(context.frame.view);
    const Frustum previous = frustumOf(context.frame.previousView.value_or(context.frame.view));
    slices_.cull(context.manager, camera, viewpoint, list_);
    const bool zeroToOne = renderer.capabilities().zeroToOneDepth;
    glm::dmat4 fromOrigin = previous.viewMatrix();
    fromOrigin[3] = fromOrigin * glm::dvec4(camera.position, 1);
    renderer.setGlobal("previousViewProjection", previous.projection(zeroToOne) * fromOrigin);
    renderer.setGlobal("frame.size", glm::ivec2(target.viewport.width, target.viewport.height));
    renderer.setGlobal("frame.pixelScale",
                       double{context.settings.pixelRatio} * target.viewport.width / context.settings.width);

    DrawPass pass = context.shapePass(camera, {target.viewport.width, target.viewport.height});
    pass.kind = DrawPass::Kind::Data;
    context.beginPass(target);
    for (const auto& [first, end] : {std::pair(Queue::Opaque, Queue::Masked), {Queue::Transmissive, Queue::Blended}}) {
        pass.firstQueue = first;
        pass.lastQueue = end;
        slices_.draw(context.manager, pass);
    }
}

const RenderSurface& DataPass::draw(const FrameContext& context, const glm::ivec2& size, Surface last) {
    const RenderSurface& surface = context.surfaces.take(shapeOf(size, last));
    drawInto(context, Frustum::of(context.frame.view, context.settings),
             {surface.target(), {0, 0, size.x, size.y}, glm::vec4(0), 0}, last);
    return surface;
}

std::optional<SurfacePoint> DataPass::pick(const FrameContext& context, const glm::ivec2& pixel) {
    // Wide lines and large points reach this many pixels beyond their bounds.
    constexpr double margin = 16;
    const glm::ivec2 size(context.settings.width, context.settings.height), fromBottom(pixel.x, size.y - 1 - pixel.y);
    Frustum part = Frustum::of(context.frame.view, context.settings);
    const glm::dvec2 step = (part.high - part.low) / glm::dvec2(size);
    const glm::dvec2 center = part.low + (glm::dvec2(fromBottom) + 0.5) * step;
    part.low = center - margin * step;
    part.high = center + margin * step;

    if (!onePixel_) onePixel_.emplace(context.renderer, shapeOf({1, 1}, NormalSurface));
    drawInto(context, part, {onePixel_->target(), {-fromBottom.x, -fromBottom.y, size.x, size.y}, glm::vec4(0), 0},
             NormalSurface);
    const auto [identity, depth] = readTexel<IdentityTexel>(context.renderer, *onePixel_, IdentitySurface);
    if (depth == 0) return std::nullopt;
    const glm::dvec3 inView(center * (part.isPerspective ? depth : 1.0), -depth);
    return SurfacePoint{identity, part.position + glm::dmat3(part.orientation) * inView,
                        readTexel<glm::vec4>(context.renderer, *onePixel_, NormalSurface), depth};
}

} // namespace sheaf
