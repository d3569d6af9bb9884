#include "frame/passes/pick_pass.hpp"

#include "frame/output/readback.hpp"
#include "frame/passes/data_drawer.hpp"

namespace sheaf {
namespace {

template <class Texel>
Texel readTexel(const PassContext& context, const PassTexture& texture) {
    Texel texel{};
    const Owned<BufferId> buffer = context.renderer.startRead(context.targetOf(texture), 0);
    context.renderer.readBuffer(buffer, std::as_writable_bytes(std::span(&texel, 1)));
    return texel;
}

} // namespace

void PickPass::run(PassContext& context) {
    // Wide lines and large points reach this many pixels beyond their bounds.
    constexpr double margin = 16;
    const glm::ivec2 size(context.settings.width, context.settings.height), fromBottom(pixel.x, size.y - 1 - pixel.y);
    Frustum part = Frustum::of(context.frame.view, context.settings);
    const glm::dvec2 step = (part.high - part.low) / glm::dvec2(size);
    const glm::dvec2 center = part.low + (glm::dvec2(fromBottom) + 0.5) * step;
    part.low = center - margin * step;
    part.high = center + margin * step;

    // The whole picture is placed so that the pixel falls on the one texel.
    const TextureShape oneTexel{TextureFormat::Rgba32UInt, {1, 1}};
    const PassTexture identities = context.scratch(oneTexel), normals = context.scratch(oneTexel);
    context.viewState<DataDrawer>().draw(
        context, part, {.colors = {identities, normals}, .viewport = {-fromBottom.x, -fromBottom.y, size.x, size.y}});

    found.reset();
    const auto [identity, depth] = readTexel<IdentityTexel>(context, identities);
    if (depth == 0) return;
    const glm::dvec3 inView(center * (part.isPerspective ? depth : 1.0), -depth);
    found = {identity, part.position + glm::dmat3(part.orientation) * inView, readTexel<glm::vec4>(context, normals),
             depth};
}

} // namespace sheaf
