#pragma once

#include <sheaf/core/math.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>

// A corner is a position in the indices of a triangle mesh. Sums are in doubles, in which the products of any floats
// neither overflow nor vanish.
namespace sheaf {

[[nodiscard]] constexpr std::uint32_t nextCorner(std::uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

[[nodiscard]] constexpr std::uint32_t previousCorner(std::uint32_t corner) {
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

/// The angle between two vectors, from the length of their cross product and their dot product. It is
/// `std::atan2(sine, cosine)` to within 0.00001 radians, and several times faster.
[[nodiscard]] inline double cornerAngle(double sine, double cosine) {
    using std::numbers::pi;
    if (!(sine > 0)) return 0;
    const double across = std::abs(cosine);
    const double tangent = (sine - across) / (sine + across); // Of the acute angle less 45 degrees.
    const double square = tangent * tangent;
    // A least-squares fit, in a form that is exact at both ends, where the smallest angles are.
    const double bend =
        0.2145797 + square * (-0.1180600 + square * (0.0755879 + square * (-0.0410978 + square * 0.0118072)));
    const double acute = pi / 4 + tangent * (pi / 4 + (1 - square) * bend);
    return pi / 2 + std::copysign(pi / 2 - acute, -cosine);
}

/// `vector` at unit length, or nothing if it is zero or not finite.
[[nodiscard]] inline std::optional<glm::dvec3> direction(const glm::dvec3& vector) {
    const double squared = glm::dot(vector, vector);
    if (!std::isnormal(squared)) return std::nullopt;
    return vector * (1 / std::sqrt(squared));
}

} // namespace sheaf
