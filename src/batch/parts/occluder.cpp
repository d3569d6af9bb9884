#include "batch/parts/occluder.hpp"

#include <algorithm>
#include <map>

namespace sheaf {
namespace {

constexpr std::size_t mostTriangles = 128;
/// Measuring more would be a hitch, and such a mesh seldom has large triangles.
constexpr std::size_t mostTrianglesMeasured = 100'000;

/// The positions in `indices` of the largest triangles, or none if they have less than a quarter of the area.
std::vector<std::uint32_t> largestTriangles(std::span<const std::uint32_t> indices,
                                            std::span<const glm::vec3> positions) {
    std::vector<std::pair<float, std::uint32_t>> byArea;
    float total = 0;
    for (std::uint32_t i = 0; i < indices.size(); i += 3) {
        const glm::vec3& first = positions[indices[i]];
        const float area =
            glm::length(glm::cross(positions[indices[i + 1]] - first, positions[indices[i + 2]] - first));
        if (area > 0) byArea.emplace_back(area, i);
        total += area;
    }
    const auto end = byArea.begin() + static_cast<std::ptrdiff_t>(std::min(byArea.size(), mostTriangles));
    std::ranges::nth_element(byArea, end, std::greater());

    std::vector<std::uint32_t> largest;
    float kept = 0;
    for (const auto& [area, triangle] : std::span(byArea.begin(), end)) {
        largest.push_back(triangle);
        kept += area;
    }
    if (!(kept >= total / 4)) largest.clear();
    return largest;
}

} // namespace

Occluder::Occluder(const MeshPart& part) {
    if (part.triangleCount() == 0 || part.triangleCount() > mostTrianglesMeasured) return;
    const std::span<const std::uint32_t> indices = part.indices();
    const std::vector<glm::vec3>& positions = part.mesh->data().positions;

    std::map<std::array<float, 3>, std::uint16_t> pointAt;
    // The edges that wait for a triangle that runs along them the other way, each with its triangle and side.
    std::map<std::pair<std::uint16_t, std::uint16_t>, std::pair<std::uint16_t, int>> open;
    for (const std::uint32_t first : largestTriangles(indices, positions)) {
        const auto number = static_cast<std::uint16_t>(triangles.size());
        Triangle& triangle = triangles.emplace_back();
        for (int i = 0; i < 3; ++i) {
            const glm::vec3& position = positions[indices[first + i]];
            const auto [point, isNew] =
                pointAt.try_emplace({position.x, position.y, position.z}, static_cast<std::uint16_t>(points.size()));
            if (isNew) points.push_back(position);
            triangle.corners[i] = point->second;
        }
        for (int side = 0; side < 3; ++side) {
            const std::uint16_t from = triangle.corners[side], to = triangle.corners[(side + 1) % 3];
            if (const auto twin = open.extract({to, from})) {
                triangle.neighbours[side] = twin.mapped().first;
                triangles[twin.mapped().first].neighbours[twin.mapped().second] = number;
            } else {
                open.try_emplace({from, to}, number, side);
            }
        }
    }
}

} // namespace sheaf
