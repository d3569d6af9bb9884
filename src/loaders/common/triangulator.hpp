#pragma once

#include <sheaf/resource/load_context.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace sheaf {

/// Twice the polygon's area, along its normal. It need not be flat or convex.
[[nodiscard]] glm::dvec3 areaVector(std::span<const glm::vec3> positions, std::span<const std::uint32_t> polygon);

/// Appends `polygon.size() - 2` triangles that cover the polygon and wind as it does, or none for fewer than three
/// corners. It may be concave, and have holes that are joined to its outline. Every index must name a position.
/// One that is too tangled for that gives a warning, with `meshName` if the mesh has one.
void triangulate(std::span<const glm::vec3> positions, std::span<const std::uint32_t> polygon,
                 std::vector<std::uint32_t>& triangles, std::string_view meshName, LoadContext& context);

} // namespace sheaf
