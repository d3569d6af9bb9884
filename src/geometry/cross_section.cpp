#include "geometry/cross_section.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace sheaf {

void CrossSection::cut(const Solid& solid, std::span<const glm::vec3> posed, const PlaneCoordinates& plane) {
    border_.clear();
    const std::span<const glm::vec3> positions = posed.empty() ? solid.positions : posed;
    const glm::dvec3 upwards = glm::transpose(plane.axes)[2];
    for (std::size_t block = 0; block < solid.blocks.size(); ++block) {
        const double height = glm::dot(upwards, glm::dvec3(solid.blocks[block].center)) - plane.level;
        const double reach = glm::dot(glm::abs(upwards), glm::dvec3(solid.blocks[block].halfSize));
        if (posed.empty() && std::abs(height) > reach) continue;

        const std::size_t end = std::min((block + 1) * Solid::trianglesInBlock, solid.triangles.size());
        for (std::size_t i = block * Solid::trianglesInBlock; i < end; ++i)
            cutTriangle(solid.triangles[i], positions, plane);
    }
    if (glm::determinant(plane.axes) > 0) return;
    for (BorderSegment& segment : border_) std::swap(segment.from, segment.to);
}

void CrossSection::cutTriangle(const Solid::Triangle& triangle, std::span<const glm::vec3> positions,
                               const PlaneCoordinates& plane) {
    const glm::dvec3 upwards(plane.axes[0].z, plane.axes[1].z, plane.axes[2].z);
    glm::dvec3 heights;
    for (int i = 0; i < 3; ++i)
        heights[i] = glm::dot(upwards, glm::dvec3(positions[triangle.corners[i]])) - plane.level;
    const glm::bvec3 isBelow = glm::lessThan(heights, glm::dvec3(0));
    if (glm::all(isBelow) || !glm::any(isBelow)) return;

    BorderSegment segment{.swatch = triangle.swatch};
    for (int start = 0; start < 3; ++start) {
        const int end = (start + 1) % 3;
        if (isBelow[start] == isBelow[end]) continue;
        // Always from below, so that both triangles at an edge find just the same point.
        const int low = isBelow[start] ? start : end, high = start + end - low;
        const glm::dvec3 from = positions[triangle.corners[low]], to = positions[triangle.corners[high]];
        const double share = heights[low] / (heights[low] - heights[high]);
        (isBelow[start] ? segment.to : segment.from) = plane.axes * (from + (to - from) * share);
    }
    if (segment.from != segment.to) border_.push_back(segment);
}

void CrossSection::trim(const glm::dvec3& line) {
    const glm::dvec2 outwards(line), forwards(-line.y, line.x);
    crossings_.clear();
    std::size_t kept = 0;
    for (BorderSegment segment : border_) {
        const double start = glm::dot(outwards, segment.from) + line.z, end = glm::dot(outwards, segment.to) + line.z;
        if (start > 0 && end > 0) continue;
        if (start > 0 || end > 0) {
            const glm::dvec2 point = segment.from + (segment.to - segment.from) * (start / (start - end));
            crossings_.push_back({glm::dot(forwards, point), point, end > 0, segment.swatch});
            (end > 0 ? segment.to : segment.from) = point;
        }
        border_[kept++] = segment;
    }
    border_.resize(kept);

    // Along the line, as many loops run forwards as have left and not yet come back.
    std::ranges::sort(crossings_, {}, &Crossing::along);
    int loops = 0;
    for (std::size_t i = 0; i + 1 < crossings_.size(); ++i) {
        loops += crossings_[i].leaves ? 1 : -1;
        BorderSegment joint{crossings_[i].point, crossings_[i + 1].point, crossings_[i].swatch};
        if (loops < 0) std::swap(joint.from, joint.to);
        border_.insert(border_.end(), std::abs(loops), joint);
    }
}

} // namespace sheaf
