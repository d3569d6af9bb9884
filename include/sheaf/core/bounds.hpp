#pragma once

#include <sheaf/core/math.hpp>
#include <sheaf/core/transform.hpp>
#include <sheaf/export.hpp>

#include <limits>

namespace sheaf {

/// A box along the axes. It starts empty.
struct SHEAF_API Bounds {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};  ///< The lowest corner.
    glm::dvec3 max{-std::numeric_limits<double>::infinity()}; ///< The highest corner.

    /// Whether it includes nothing, not even a point.
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    /// The origin if it is empty.
    [[nodiscard]] glm::dvec3 center() const { return empty() ? glm::dvec3(0) : (min + max) / 2.0; }
    /// Zero if it is empty.
    [[nodiscard]] glm::dvec3 size() const { return empty() ? glm::dvec3(0) : max - min; }
    /// One of the eight corners: bits 0, 1 and 2 of `index` choose the far end of X, Y and Z.
    [[nodiscard]] glm::dvec3 corner(int index) const {
        return {(index & 1) ? max.x : min.x, (index & 2) ? max.y : min.y, (index & 4) ? max.z : min.z};
    }
    /// The box around this box after `transform`.
    [[nodiscard]] Bounds transformed(const Transform& transform) const;

    /// Grows to hold a point.
    void include(const glm::dvec3& point) { include({point, point}); }
    /// Grows to hold a box.
    void include(const Bounds& other) {
        // The brackets keep <windows.h>'s macros out.
        min = (glm::min)(min, other.min);
        max = (glm::max)(max, other.max);
    }
};

} // namespace sheaf
