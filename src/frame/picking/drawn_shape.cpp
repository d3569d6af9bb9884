#include "frame/picking/drawn_shape.hpp"

#include "batch/programs/material_traits.hpp"

#include <glm/matrix.hpp>

namespace sheaf {
namespace {

/// As `faceCamera` in sheaf/instance.vert.
glm::dmat3 basisAsDrawn(const ListedInstance& instance, const Frustum& camera) {
    const glm::dmat3 basis(instance.world.basis);
    if (!instance.traits.turnsToCamera) return basis;
    glm::dmat3 axes(camera.orientation);
    if (instance.part.material->get("billboard").components.x == 2) {
        const glm::dvec3 level(axes[0].x, 0, axes[0].z), right = level / std::max(glm::length(level), 1e-18);
        axes = {right, {0, 1, 0}, {-right.z, 0, right.x}};
    }
    const double mirror = glm::determinant(basis) < 0 ? -1 : 1;
    return {axes[0] * glm::length(basis[0]) * mirror, axes[1] * glm::length(basis[1]), axes[2] * glm::length(basis[2])};
}

/// Makes up for the rounding of a sphere to floats.
double roomyRadius(const glm::dvec4& sphere) {
    return sphere.w + 1e-6 * glm::length(sphere);
}

} // namespace

DrawnShape::DrawnShape(const ListedInstance& instance, const Frustum& camera)
    : basis(basisAsDrawn(instance, camera)), offset(instance.world.translation - camera.position),
      center(instance.sphere), radius(roomyRadius(instance.sphere)), instance_(instance) {}

const PartSearch& DrawnShape::primitives() {
    if (!primitives_) primitives_.emplace(instance_.part, instance_.deformation, PartSearch::Building::InBackground);
    return *primitives_;
}

Frustum throughPixels(Frustum camera, const glm::ivec2& size, const glm::dvec2& first, const glm::dvec2& last) {
    const glm::dvec2 corner = camera.low, step = (camera.high - camera.low) / glm::dvec2(size);
    camera.low = corner + step * glm::dvec2(first.x, size.y - 1 - last.y);
    camera.high = corner + step * glm::dvec2(last.x + 1, size.y - first.y);
    return camera;
}

} // namespace sheaf
