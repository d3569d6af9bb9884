#include <sheaf/core/transform.hpp>

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace sheaf {
namespace {

glm::dvec3 normalizeOr(const glm::dvec3& vector, const glm::dvec3& fallback) {
    const double length = glm::length(vector);
    return length > 0 ? vector / length : fallback;
}

/// A rotation whose Z axis is `z`, with its Y axis as near to `up` as that allows.
glm::mat3 frameAround(const glm::dvec3& z, const glm::dvec3& up) {
    glm::dvec3 x = glm::cross(up, z);
    if (glm::length(x) <= 1e-6 * glm::length(up))
        x = glm::cross(std::abs(z.y) > 0.5 ? glm::dvec3(0, 0, -z.y) : glm::dvec3(0, 1, 0), z);
    x = glm::normalize(x);
    return glm::dmat3(x, glm::cross(z, x), z);
}

} // namespace

Transform Transform::lookingAt(const glm::dvec3& eye, const glm::dvec3& target, const glm::vec3& up) {
    return {frameAround(normalizeOr(eye - target, {0, 0, 1}), up), eye};
}

Transform Transform::inverse() const {
    const glm::dmat3 inverted = glm::inverse(glm::dmat3(basis));
    return {inverted, -(inverted * translation)};
}

glm::dmat4 Transform::matrix() const {
    glm::dmat4 result{glm::dmat3(basis)};
    result[3] = {translation, 1};
    return result;
}

Pose Transform::pose() const {
    const glm::dmat3 axes(basis);
    glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::determinant(axes) < 0) scale.x = -scale.x;
    // An axis scaled to nothing takes its direction from the other two.
    const glm::dvec3 z = normalizeOr(axes[2], normalizeOr(glm::cross(axes[0], axes[1]), {0, 0, 1}));
    const glm::dvec3 y = normalizeOr(axes[1], glm::cross(z, axes[0]));
    return {translation, glm::quat_cast(frameAround(z, y)), scale};
}

bool Transform::isFinite() const {
    const glm::dvec3 sum = glm::dvec3(basis[0] + basis[1] + basis[2]) + translation;
    return std::isfinite(sum.x + sum.y + sum.z);
}

} // namespace sheaf
