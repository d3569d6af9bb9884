// Fills flat faces that have holes.
#pragma once

#include "outlines.hpp"

#include <array>

namespace assembly {

using Triangle = std::array<glm::vec2, 3>;

/// Positive if the outline runs anticlockwise.
[[nodiscard]] float areaOf(const Path& outline);

/// Anticlockwise triangles that fill `outline` but for its `holes`, with no new points. No side of any of these may
/// be much longer than its distance from the others.
[[nodiscard]] std::vector<Triangle> triangulate(Path outline, std::vector<Path> holes);

} // namespace assembly
