#pragma once

#include "geometry/primitive_tree.hpp"

#include <optional>

namespace sheaf {

/// Tests one ray against many boxes and triangles, in doubles. No ray slips between triangles that share their corners,
/// or past the box of one that it meets. Distances are in lengths of the direction.
class RayTests {
public:
    /// Where the ray meets a triangle.
    struct Crossing {
        double distance;
        /// Of the three corners.
        glm::dvec3 weights;
    };

    RayTests(const glm::dvec3& origin, const glm::dvec3& direction) : origin_(origin) {
        const glm::dvec3 size = glm::abs(direction);
        const int along = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
        axes_ = {(along + 1) % 3, (along + 2) % 3, along};
        shear_ = glm::dvec3(direction[axes_.x], direction[axes_.y], 1) / direction[along];

        // Boxes grow a little, so that a ray along one of their sides is inside.
        const double margin = 1e-12 * glm::length(origin) + 1e-100;
        originForLow_ = origin + margin;
        originForHigh_ = origin - margin;
        for (int axis = 0; axis < 3; ++axis) reciprocal_[axis] = size[axis] < 1e-200 ? 1e200 : 1 / direction[axis];
    }

    /// To where it enters a box that is not empty: 0 from within, and `outOfReach` for a miss.
    [[nodiscard]] double distanceTo(const Bounds& box) const {
        const glm::dvec3 low = (box.min - originForLow_) * reciprocal_, high = (box.max - originForHigh_) * reciprocal_;
        double enter = 0, leave = outOfReach;
        for (int axis = 0; axis < 3; ++axis) {
            enter = std::max(enter, std::min(low[axis], high[axis]));
            leave = std::min(leave, std::max(low[axis], high[axis]));
        }
        enter *= 1 - 1e-12;
        return enter <= leave ? enter : outOfReach;
    }

    /// With either side, and also behind the origin. This is Woop, Benthin and Wald's watertight test.
    [[nodiscard]] std::optional<Crossing> cross(const PrimitiveCorners& triangle) const {
        const glm::dvec3 a = alongRay(triangle[0]), b = alongRay(triangle[1]), c = alongRay(triangle[2]);
        // The products are compared before they are subtracted, so that the two triangles at an edge agree even where a
        // compiler fuses a multiplication with an addition.
        const glm::dvec3 left(b.x * c.y, c.x * a.y, a.x * b.y), right(b.y * c.x, c.y * a.x, a.y * b.x);
        const bool allAtMost = left.x <= right.x && left.y <= right.y && left.z <= right.z;
        const bool allAtLeast = left.x >= right.x && left.y >= right.y && left.z >= right.z;
        if (allAtMost == allAtLeast) return std::nullopt;

        const glm::dvec3 areas = glm::abs(left - right), weights = areas / (areas.x + areas.y + areas.z);
        return Crossing{glm::dot(weights, glm::dvec3(a.z, b.z, c.z)), weights};
    }

private:
    /// In coordinates where the ray runs from the origin along Z.
    [[nodiscard]] glm::dvec3 alongRay(const glm::dvec3& point) const {
        const glm::dvec3 offset = point - origin_;
        const double ahead = offset[axes_.z];
        return {offset[axes_.x] - shear_.x * ahead, offset[axes_.y] - shear_.y * ahead, shear_.z * ahead};
    }

    glm::dvec3 origin_, originForLow_, originForHigh_, reciprocal_, shear_;
    /// Turned so that the last is the one that the ray runs most along.
    glm::ivec3 axes_;
};

} // namespace sheaf
