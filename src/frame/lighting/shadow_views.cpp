#include "frame/lighting/shadow_views.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

/// How many times further each cascade reaches than the one before.
constexpr double cascadeRatio = 3.5;
/// Texels at the rim of a tile that only the filter reads.
constexpr double rimTexels = 6;

/// The next value up in a series that doubles every `steps` values.
double stepUp(double value, double steps) {
    return std::exp2(std::ceil(std::log2(std::max(value, 1e-20)) * steps) / steps);
}

/// A column of space along a directional light, in the light's axes with depth for Z, relative to the camera.
struct Column {
    glm::dvec2 center;
    double side;
    double nearest, farthest;
};

class CascadeFitter {
public:
    CascadeFitter(const Frustum& camera, const glm::mat3& orientation, int size)
        : camera_(camera), orientation_(orientation), toWorld_(orientation[0], orientation[1], -orientation[2]),
          toLight_(glm::inverse(toWorld_)), size_(size) {}

    /// Around the sphere that holds a slice of the camera's view, which is the same however the camera turns.
    [[nodiscard]] Column around(double from, double to) const {
        const double spread = glm::length(camera_.high - camera_.low) / 2;
        const double depth =
            camera_.isPerspective ? std::min(to, (from + to) * (1 + spread * spread) / 2) : (from + to) / 2;
        const glm::dvec2 middle = (camera_.low + camera_.high) / 2.0;
        const double scale = camera_.isPerspective ? to : 1;
        const double radius = std::hypot(to - depth, (spread + glm::length(middle)) * scale);
        const glm::dvec3 center = toLight_ * (glm::dvec3(camera_.orientation[2]) * -depth);
        return {center, 2 * radius, center.z - radius, center.z + radius};
    }

    /// Snapped to the world. Its near plane is left open, for casters at any height, unless `closed`.
    [[nodiscard]] Frustum frustum(const Column& column, bool closed) const {
        const double side = stepUp(column.side * size_ / (size_ - 2 * rimTexels), 4);
        const glm::dvec3 eye = toLight_ * camera_.position, grid(side / size_, side / size_, side / 4);
        const glm::dvec3 cell = glm::floor((eye + glm::dvec3(column.center, column.nearest)) / grid);
        const double depth = (std::floor((eye.z + column.farthest) / grid.z) + 1 - cell.z) * grid.z;
        return {toWorld_ * (cell * grid), orientation_,         false,
                glm::dvec2(-side / 2),    glm::dvec2(side / 2), closed ? std::optional(0.0) : std::nullopt,
                std::max(depth, grid.z)};
    }

private:
    const Frustum& camera_;
    glm::mat3 orientation_;
    glm::dmat3 toWorld_, toLight_;
    double size_;
};

} // namespace

void addCascades(const FrameFacts& context, ShadowAtlas& atlas, const glm::mat3& orientation, double softness,
                 int size) {
    const Frustum& camera = context.whole.camera;
    const CascadeFitter fitter(camera, orientation, size);
    const DrawList::Summary& seen = context.visible;
    const double farthest = std::min(*camera.farPlane, seen.farthest);
    const double limit = context.settings.shadows.distance;
    const double reach = limit > 0 ? std::min(limit, stepUp(farthest, 2)) : stepUp(farthest, 2);
    const double start = camera.isPerspective ? 0 : std::min(*camera.nearPlane, reach);

    const Bounds all = atlas.probe(context, fitter.frustum(fitter.around(start, reach), false)).bounds;
    if (all.empty()) return;
    const Column whole{all.center(), std::max(all.size().x, all.size().y), all.min.z, all.max.z};

    // In an orthographic picture a texel shows equally large at any depth, so one cascade does.
    double from = start;
    for (std::size_t remaining = camera.isPerspective ? cascadeCount : 1; remaining-- > 0;) {
        const double to = reach / std::pow(cascadeRatio, remaining);
        Column column = fitter.around(std::exchange(from, to), to);
        if (to < *camera.nearPlane) continue;
        const double pictureHeight = (camera.high.y - camera.low.y) * (camera.isPerspective ? to : 1);
        column.side += 2 * std::min(softness * stepUp(all.size().z, 1), widestPenumbra * pictureHeight);
        // Around a single model, one cascade over all the casters is finer, and does not depend on the camera.
        const bool isLast = whole.side <= 1.5 * column.side;
        if (isLast) column = whole;

        const Bounds casters = atlas.probe(context, fitter.frustum(column, false)).bounds;
        if (casters.empty()) continue;
        column.nearest = casters.min.z;
        atlas.keep(fitter.frustum(column, true), size);
        if (isLast || to > seen.bounds.max.z) return;
    }
}

bool looksAllAround(const Light& light) {
    return light.type != LightType::Spot || light.outerConeDegrees > 70;
}

void addLocalViews(const FrameFacts& context, ShadowAtlas& atlas, const PlacedLight& light, double reach, int size) {
    const auto add = [&](const glm::dvec3& direction, const glm::vec3& up, double spread) {
        const glm::dvec2 corner(spread * size / (size - 2 * rimTexels));
        const glm::mat3 orientation = Transform::lookingAt(glm::dvec3(0), direction, up).basis;
        Frustum frustum{light.position, orientation, true, -corner, corner, {}, reach};
        const Bounds casters = atlas.probe(context, frustum).bounds;
        // Planes at powers of two stay put while the camera moves, so the tile can be kept.
        const double lightDepth = glm::dot(glm::normalize(direction), light.position - context.camera.position);
        frustum.farPlane = stepUp(casters.empty() ? reach : std::clamp(casters.max.z - lightDepth, 1e-9, reach), 1);
        const double nearest = casters.empty() ? 0 : casters.min.z - lightDepth;
        frustum.nearPlane = stepUp(std::clamp(nearest, *frustum.farPlane * 4e-4, *frustum.farPlane / 2), 1) / 2;
        atlas.keep(frustum, size);
    };
    if (!looksAllAround(light.light))
        return add(light.direction, {0, 1, 0}, std::tan(glm::radians(std::max(light.light.outerConeDegrees, 0.1f))));
    // The faces differ only by a swap of axes, which `shadowTapAt` in sheaf/lighting/penumbras.glsl relies on.
    for (int face = 0; face < 6; ++face) {
        glm::dvec3 direction(0);
        direction[face / 2] = face % 2 == 0 ? 1 : -1;
        glm::vec3 up(0);
        up[(face / 2 + 2) % 3] = 1;
        add(direction, up, 1);
    }
}

} // namespace sheaf
