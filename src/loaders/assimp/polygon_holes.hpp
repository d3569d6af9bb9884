#pragma once

#include <sheaf/core/math.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace sheaf {

/// Makes one outline of a polygon and its holes, by going out to each hole, round it, and back the same way.
/// `corners` lists the polygon's and then each hole's, which may wind either way; `ringEnds` says where each of those
/// ends. Returns positions in `corners`. A hole that lies outside the polygon is left out.
[[nodiscard]] std::vector<std::size_t> joinHoles(std::span<const glm::dvec3> corners,
                                                 std::span<const std::size_t> ringEnds);

} // namespace sheaf
