// The flat shapes that solids are made from.
#pragma once

#include <sheaf/core/math.hpp>

#include <numbers>
#include <vector>

namespace assembly {

constexpr float fullTurn = 2 * std::numbers::pi_v<float>;

/// Points in order. An outline runs anticlockwise, and its last point joins its first.
using Path = std::vector<glm::vec2>;

struct Disc {
    glm::vec2 center{0};
    float radius = 0;
};

[[nodiscard]] glm::vec2 polar(float radius, float angle);

/// Its first point lies towards +X.
[[nodiscard]] Path circle(const Disc& disc, int points);
/// `points` is a multiple of 6.
[[nodiscard]] Path hexagon(float acrossFlats, int points);
/// The outline of a belt around some discs.
[[nodiscard]] Path beltAround(const std::vector<Disc>& discs);
/// Involute teeth, of which one points towards +X. The pitch circle's diameter is `teeth * toothModule`.
[[nodiscard]] Path gearOutline(int teeth, float toothModule);

[[nodiscard]] Path turned(Path path, float angle);
/// With more points, so that no step from the first to the last is longer than `longest`.
[[nodiscard]] Path subdivided(const Path& path, float longest);

} // namespace assembly
