#include "batch/visibility/point_veil.hpp"

#include "batch/visibility/occlusion_map.hpp"

#include <bit>
#include <numbers>

namespace sheaf {
namespace {

/// The smallest nodes that are drawn are about twice as wide as this.
constexpr float pixelsBetweenRays = 3;
constexpr int mostRaysAcross = 2048, fewestSquaresAcross = 4;
/// Where this many points are to be expected, one line of sight in a thousand meets none.
constexpr float pointsThatHide = 7;

} // namespace

void PointVeil::begin(const Viewpoint& viewpoint, const Transform& world, const glm::vec2& pixels, Radius radius) {
    for (int y = touched_.low.y; y < touched_.high.y; ++y)
        std::fill_n(&pointsMet_[y * size_.x + touched_.low.x], touched_.high.x - touched_.low.x, 0.f);
    camera_ = viewpoint.camera;
    radius_ = radius;
    const glm::mat3 axes = toViewAxes(viewpoint);
    toView_ = axes * world.basis;
    toMesh_ = glm::inverse(toView_);
    offset_ = axes * glm::vec3(world.translation - viewpoint.origin);
    size_ = glm::clamp(pixels / pixelsBetweenRays, 1.f, float{mostRaysAcross});
    step_ = (camera_.high - camera_.low) / glm::vec2(size_);
    touched_ = {size_, {0, 0}};
    pointsMet_.resize(std::max(pointsMet_.size(), static_cast<std::size_t>(size_.x) * size_.y));
}

PointVeil::Rays PointVeil::raysAround(const PointTree::Node& node) const {
    const glm::vec3 center = toView_ * node.center + offset_;
    const glm::vec3 halfSize = glm::abs(toView_[0]) * node.halfSize.x + glm::abs(toView_[1]) * node.halfSize.y +
                               glm::abs(toView_[2]) * node.halfSize.z;
    glm::vec2 low(center - halfSize), high(center + halfSize);
    if (camera_.isPerspective) {
        const float nearest = std::max(center.z - halfSize.z, 1e-20f), farthest = center.z + halfSize.z;
        low = glm::min(low / nearest, low / farthest);
        high = glm::max(high / nearest, high / farthest);
    }
    // Each ray is in the middle of its step. NaN becomes 0.
    const auto firstRayFrom = [&](const glm::vec2& place) {
        const glm::vec2 ray = glm::ceil((place - camera_.low) / step_ - 0.5f);
        return glm::ivec2(glm::min(glm::max(glm::vec2(0), ray), glm::vec2(size_)));
    };
    return {firstRayFrom(low), firstRayFrom(high)};
}

PointVeil::Passage PointVeil::passage(int x, int y, const PointTree::Node& node) const {
    const glm::vec2 place = camera_.low + (glm::vec2(x, y) + 0.5f) * step_;
    const glm::vec3 start = toMesh_ * (camera_.isPerspective ? -offset_ : glm::vec3(place, 0) - offset_);
    const glm::vec3 depthPerUnit = 1.f / (camera_.isPerspective ? toMesh_ * glm::vec3(place, 1) : toMesh_[2]);
    const glm::vec3 one = (node.center - node.halfSize - start) * depthPerUnit;
    const glm::vec3 other = (node.center + node.halfSize - start) * depthPerUnit;
    const glm::vec3 enters = glm::min(one, other), leaves = glm::max(one, other);
    return {std::max({enters.x, enters.y, enters.z}), std::min({leaves.x, leaves.y, leaves.z})};
}

void PointVeil::add(const PointTree::Node& node, float density) {
    const Rays rays = raysAround(node);
    const int width = std::min(rays.high.x - rays.low.x, rays.high.y - rays.low.y);
    if (width <= 0) return;
    touched_ = {glm::min(touched_.low, rays.low), glm::max(touched_.high, rays.high)};
    const float perCubicMeter = density * std::abs(glm::determinant(toMesh_));

    // Across a large node, one ray stands for a square of them. Neighbours have the same squares, and so leave no
    // seams.
    const int side = static_cast<int>(std::bit_floor(static_cast<unsigned>(width / fewestSquaresAcross) | 1U));
    for (int y = rays.low.y / side * side; y < rays.high.y; y += side) {
        for (int x = rays.low.x / side * side; x < rays.high.x; x += side) {
            auto [from, to] = passage(x + side / 2, y + side / 2, node);
            from = std::max(from, camera_.nearPlane);
            if (!(from < to)) continue;
            // The ray meets each point whose centre lies in a tube around it.
            const float radius = std::max(radius_.atOneMeter * (from + to) / 2, radius_.anywhere);
            const float met = perCubicMeter * std::numbers::pi_v<float> * radius * radius * (to - from);
            count({glm::max(rays.low, {x, y}), glm::min(rays.high, {x + side, y + side})}, met);
        }
    }
}

void PointVeil::count(const Rays& rays, float met) {
    for (int y = rays.low.y; y < rays.high.y; ++y)
        for (int x = rays.low.x; x < rays.high.x; ++x) pointsMet_[y * size_.x + x] += met;
}

bool PointVeil::hides(const PointTree::Node& node) const {
    if (touched_.low.x >= touched_.high.x) return false;
    const Rays rays = raysAround(node);
    bool hasBlockedRay = false;
    for (int y = rays.low.y; y < rays.high.y; ++y) {
        for (int x = rays.low.x; x < rays.high.x; ++x) {
            if (pointsMet_[y * size_.x + x] >= pointsThatHide) {
                hasBlockedRay = true;
                continue;
            }
            // A box that is not a volume may be so thin that it shows between rays which all miss it.
            if (node.density == 0) return false;
            if (const auto [from, to] = passage(x, y, node); from < to) return false;
        }
    }
    return hasBlockedRay;
}

} // namespace sheaf
