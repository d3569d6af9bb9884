#include "frame/camera/depth_slices.hpp"

#include <algorithm>

namespace sheaf {
namespace {

/// Of a slice's far plane to its near one. A step of depth is then at most a millionth of the distance.
constexpr double widestRatio = 32;
/// In metres. Nearer than this, even a coarse step is below a micrometre.
constexpr double nearestCut = 0.01, widestLastRatio = 4096;
/// Solid surfaces reach this share of the distance into the next slice, so that no sample falls between the two.
constexpr double solidOverlap = 1e-3;

} // namespace

void DepthSlices::cull(MeshRenderManager& manager, const Frustum& frustum, const Viewpoint& viewpoint, DrawList& all) {
    frustum_ = frustum;
    all_ = &all;
    count_ = 1;
    bounds_[0] = *frustum.farPlane;
    if (frustum.isPerspective && !manager.renderer().capabilities().zeroToOneDepth) {
        const auto needsCut = [&](double farPlane) {
            return farPlane > *frustum.nearPlane * (farPlane < nearestCut ? widestLastRatio : widestRatio);
        };
        for (; count_ < mostSlices && needsCut(bounds_[count_ - 1]); ++count_)
            bounds_[count_] = bounds_[count_ - 1] / widestRatio;
    }
    bounds_[count_] = *frustum.nearPlane;

    nearer_.resize(std::max(nearer_.size(), count_ - 1));
    for (std::size_t slice = 1; slice < count_; ++slice) {
        const glm::vec3 back = viewpoint.orientation[2];
        Viewpoint part = viewpoint;
        part.planes[4] = {-back, -bounds_[slice + 1]};
        part.planes[5] = {back, bounds_[slice] * (1 + solidOverlap)};
        manager.cull(part, nearer_[slice - 1]);
    }
}

void DepthSlices::draw(MeshRenderManager& manager, DrawPass pass) {
    if (count_ == 1) return manager.draw(*all_, pass);

    // Solid parts go front to back, and the others back to front.
    const Queue first = pass.firstQueue, last = pass.lastQueue;
    pass.lastQueue = std::min(last, Queue::Masked);
    for (std::size_t slice = count_; first <= Queue::Masked && slice-- > 0;)
        drawSlice(manager, pass, slice, solidOverlap);
    for (const Queue queue : {Queue::Underlay, Queue::Transmissive, Queue::Blended}) {
        if (queue < first || queue > last || !all_->summary().has(queue)) continue;
        pass.firstQueue = pass.lastQueue = queue;
        const double overlap = pass.kind == DrawPass::Kind::Color ? 0 : solidOverlap;
        for (std::size_t slice = 0; slice < count_; ++slice) drawSlice(manager, pass, slice, overlap);
    }
}

void DepthSlices::drawSlice(MeshRenderManager& manager, DrawPass pass, std::size_t slice, double overlap) {
    Frustum part = frustum_;
    part.nearPlane = bounds_[slice + 1];
    part.farPlane = std::min(bounds_[slice] * (1 + overlap), bounds_[0]);
    const glm::dmat4 ofPart = part.projection(false);
    for (int column = 0; column < 4; ++column) pass.projection[column].z = ofPart[column].z;
    pass.depthRange = {frustum_.storedDepth(*part.farPlane), frustum_.storedDepth(*part.nearPlane)};
    manager.draw(slice == 0 ? *all_ : nearer_[slice - 1], pass);
}

} // namespace sheaf
