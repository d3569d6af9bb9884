#include "frame/overlay/point_probes.hpp"

namespace sheaf {
namespace {

constexpr int probeSide = 3, probesInARow = 256;

glm::ivec2 cornerOfProbe(std::size_t index) {
    return probeSide * glm::ivec2(index % probesInARow, index / probesInARow);
}

} // namespace

QuadHiding PointProbes::hidingWith(const FrameFacts& facts, const glm::vec2& pixel, double depth) {
    const Frustum& camera = facts.camera;
    const int supersampling = facts.settings.supersampling;
    const glm::dvec2 texelSize = (camera.high - camera.low) / glm::dvec2(facts.size);
    const glm::ivec2 texel = glm::floor(pixel * static_cast<float>(supersampling));
    // The surface that the point lies on does not hide it, even in a hollow.
    const double pixelMetres = texelSize.y * supersampling * (camera.isPerspective ? depth : 1);
    const double limit = depth * (1 - 1e-5) - 2 * pixelMetres;
    const double nearPlane = facts.frame.view.lens.nearPlane;
    if (limit <= nearPlane) return {};

    const bool isInside = texel.x > 0 && texel.y > 0 && texel.x < facts.size.x - 1 && texel.y < facts.size.y - 1;
    if (isInside || !facts.frame.tile) {
        const glm::dvec4 terms = camera.depthTerms();
        const double stored = (terms.y - terms.w * limit) / (terms.z * limit - terms.x);
        return {QuadHiding::byPoint, texel, static_cast<float>(stored)};
    }
    Frustum& probe = probes_.emplace_back(camera);
    probe.low = camera.low + glm::dvec2(texel - 1) * texelSize;
    probe.high = probe.low + double{probeSide} * texelSize;
    probe.nearPlane = std::max(nearPlane, camera.isPerspective ? limit / 1000 : 0);
    probe.farPlane = limit;
    return {QuadHiding::byProbe, cornerOfProbe(probes_.size() - 1) + 1, 0};
}

std::optional<PassTexture> PointProbes::draw(PassContext& context) {
    if (probes_.empty()) return std::nullopt;
    const glm::ivec2 size(probeSide * probesInARow, cornerOfProbe(probes_.size() - 1).y + probeSide);
    const PassTexture depths = context.scratch({TextureFormat::Depth32Float, size});
    for (std::size_t i = 0; i < probes_.size(); ++i) {
        context.manager.cull(probes_[i].viewpoint(context.frame.view, context.settings), inFront_);
        const glm::ivec2 corner = cornerOfProbe(i);
        context.begin({.depth = depths, .clearDepth = 0, .viewport = {corner.x, corner.y, probeSide, probeSide}});
        DrawPass pass = context.scenePass(DrawPass::Kind::Shape);
        pass.projection = probes_[i].projection(context.renderer.capabilities().zeroToOneDepth);
        pass.lastQueue = Queue::Masked;
        pass.cullsHidden = false;
        context.manager.draw(inFront_, pass);
    }
    return depths;
}

} // namespace sheaf
