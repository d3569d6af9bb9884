#pragma once

#include <sheaf/core/math.hpp>
#include <sheaf/export.hpp>

namespace sheaf {

/// A scale, then a rotation, then a translation.
struct Pose {
    glm::dvec3 position{0};         ///< Applied last.
    glm::quat rotation{1, 0, 0, 0}; ///< Of unit length.
    glm::vec3 scale{1};             ///< Applied first.
};

/// Any affine transform. The translation is in doubles, so that map coordinates keep their precision.
struct SHEAF_API Transform {
    glm::mat3 basis{1};        ///< Rotation, scale and shear.
    glm::dvec3 translation{0}; ///< Applied after the basis.

    Transform() = default;
    /// From its two fields.
    Transform(const glm::mat3& linearPart, const glm::dvec3& offset) : basis(linearPart), translation(offset) {}
    /// So that a pose works wherever a transform does.
    Transform(const Pose& pose);
    /// The last row is ignored.
    explicit Transform(const glm::dmat4& matrix) : basis(matrix), translation(matrix[3]) {}

    /// A translation alone.
    [[nodiscard]] static Transform at(const glm::dvec3& position) { return {glm::mat3(1), position}; }
    /// Stands at `eye` with -Z towards `target`, the way cameras and lights face. Any `up` works, even a parallel one.
    [[nodiscard]] static Transform lookingAt(const glm::dvec3& eye, const glm::dvec3& target,
                                             const glm::vec3& up = {0, 1, 0});

    /// Transforms a point.
    [[nodiscard]] glm::dvec3 apply(const glm::dvec3& point) const { return glm::dmat3(basis) * point + translation; }
    /// Not finite if the basis flattens space.
    [[nodiscard]] Transform inverse() const;
    /// As a matrix that multiplies column vectors.
    [[nodiscard]] glm::dmat4 matrix() const;
    /// The nearest pose: shear is dropped, and a mirror becomes a negative X scale.
    [[nodiscard]] Pose pose() const;
    /// False if any number is NaN or infinite.
    [[nodiscard]] bool isFinite() const;

    /// Applies `inner` first.
    friend Transform operator*(const Transform& outer, const Transform& inner) {
        return {outer.basis * inner.basis, outer.apply(inner.translation)};
    }
    /// Compares every field.
    friend bool operator==(const Transform&, const Transform&) = default;
};

inline Transform::Transform(const Pose& pose) : translation(pose.position) {
    const glm::quat& q = pose.rotation;
    const float x2 = 2 * q.x, y2 = 2 * q.y, z2 = 2 * q.z;
    basis[0] = pose.scale.x * glm::vec3(1 - y2 * q.y - z2 * q.z, x2 * q.y + z2 * q.w, x2 * q.z - y2 * q.w);
    basis[1] = pose.scale.y * glm::vec3(x2 * q.y - z2 * q.w, 1 - x2 * q.x - z2 * q.z, y2 * q.z + x2 * q.w);
    basis[2] = pose.scale.z * glm::vec3(x2 * q.z + y2 * q.w, y2 * q.z - x2 * q.w, 1 - x2 * q.x - y2 * q.y);
}

} // namespace sheaf
