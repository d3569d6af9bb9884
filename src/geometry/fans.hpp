#pragma once

#include "geometry/vertices.hpp"

namespace sheaf {

/// The corners at the same vertex in the two faces beside a corner's own, or `noIndex` at a border.
struct FanLink {
    std::uint32_t following = noIndex; ///< Across the edge that leaves the corner.
    std::uint32_t preceding = noIndex; ///< Across the edge that arrives at it.
};

/// Whether two corners of the face that starts at corner `first` are in one place.
[[nodiscard]] inline bool isCollapsed(const MeshData& mesh, std::uint32_t first) {
    const auto at = [&](std::uint32_t corner) -> const glm::vec3& { return mesh.positions[mesh.indices[corner]]; };
    return at(first) == at(first + 1) || at(first + 1) == at(first + 2) || at(first + 2) == at(first);
}

/// One for each corner of a triangle mesh. Two faces are beside each other if they run along an edge between the same
/// two classes in opposite directions; where more do, they pair off in their order. Collapsed faces are beside none.
/// Takes linear time.
[[nodiscard]] std::vector<FanLink> linkFans(const MeshData& mesh, const VertexClasses& classes);

} // namespace sheaf
