#include "batch/visibility/occlusion_map.hpp"

#include "core/hot_loop.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

/// Cells hold nearness, which grows towards the camera. A scratch cell is untouched until the current occluder reaches
/// it.
constexpr float uncovered = -std::numeric_limits<float>::max(), untouched = std::numeric_limits<float>::max();
/// In cells. It allows for rounding, and for an occluder that is drawn at a lower level of detail.
constexpr double outlineMargin = 0.3;
/// In cells. Within an occluder, triangles need only reach the cells that they share.
constexpr double innerMargin = 1e-3;
/// As the plane of `lower`, it takes the cover off cells.
constexpr glm::dvec3 noCover(0, 0, uncovered);

} // namespace

void OcclusionMap::begin(const CameraView& camera) {
    isPerspective_ = camera.isPerspective;
    nearPlane_ = camera.nearPlane;
    scale_ = glm::vec2(width, height) / (camera.high - camera.low);
    shift_ = -camera.low * scale_;
    nearness_.assign(std::size_t{width} * height, uncovered);
    scratch_.resize(nearness_.size(), untouched);
}

glm::dvec3 OcclusionMap::project(const glm::dvec3& place) const {
    const double shrink = isPerspective_ ? 1 / place.z : 1;
    return {glm::dvec2(place) * shrink * glm::dvec2(scale_) + glm::dvec2(shift_), isPerspective_ ? shrink : -place.z};
}

std::pair<int, int> OcclusionMap::findSpans(std::span<const glm::dvec3> polygon, double margin) {
    const auto rowsOf = [&](double low, double high) {
        return std::pair(static_cast<int>(std::clamp(low - margin, 0.0, double{height})),
                         static_cast<int>(std::clamp(high + margin + 1, 0.0, double{height})));
    };
    const auto [lowest, highest] = std::ranges::minmax(polygon, {}, [](const glm::dvec3& point) { return point.y; });
    const auto rows = rowsOf(lowest.y, highest.y);
    std::fill(spans_.begin() + rows.first, spans_.begin() + rows.second, Span{width, -1});

    // A line has one edge, not one each way.
    const std::size_t edges = polygon.size() == 2 ? 1 : polygon.size();
    for (std::size_t i = 0; i < edges; ++i) {
        glm::dvec3 from = polygon[i], to = polygon[(i + 1) % polygon.size()];
        if (from.y > to.y) std::swap(from, to);
        const bool isLevel = to.y - from.y < 1e-9;
        const double slope = isLevel ? 0 : (to.x - from.x) / (to.y - from.y);
        for (auto [row, end] = rowsOf(from.y, to.y); row < end; ++row) {
            // Where the edge enters and leaves the row, which the margin widens.
            const double enters = from.x + slope * (std::max(row - margin, from.y) - from.y);
            const double leaves = isLevel ? to.x : from.x + slope * (std::min(row + 1 + margin, to.y) - from.y);
            Span& span = spans_[row];
            span.first = std::min(span.first, static_cast<float>(std::min(enters, leaves) - margin));
            span.last = std::max(span.last, static_cast<float>(std::max(enters, leaves) + margin));
        }
    }
    return rows;
}

void OcclusionMap::lower(std::span<const glm::dvec3> polygon, double margin, const glm::dvec3& plane) {
    const auto farthest =
        static_cast<float>(std::ranges::min(polygon, {}, [](const glm::dvec3& point) { return point.z; }).z);
    // The plane goes on beyond the polygon, but the polygon is no farther than its farthest corner.
    const float least = polygon.size() == 2 ? uncovered : farthest;
    const auto step = static_cast<float>(plane.x);
    for (auto [row, end] = findSpans(polygon, margin); row < end; ++row) {
        if (spans_[row].last < 0 || spans_[row].first >= width) continue;
        const int first = static_cast<int>(std::max(spans_[row].first, 0.f));
        const int count = static_cast<int>(std::min(spans_[row].last, width - 1.f)) + 1 - first;
        // At the corner of the first cell that is farthest away.
        const auto start =
            static_cast<float>(plane.x * (first + (plane.x < 0)) + plane.y * (row + (plane.y < 0)) + plane.z);
        float* cells = &scratch_[row * width + first];
        for (int i = 0; i < count; ++i)
            cells[i] = std::min(cells[i], std::max(start + step * static_cast<float>(i), least));
        touched_[row] = {std::min(touched_[row].first, static_cast<float>(first)),
                         std::max(touched_[row].last, static_cast<float>(first + count))};
        constexpr int workForARow = 16;
        work_ += workForARow + count;
    }
}

void OcclusionMap::drawTriangle(const Occluder& occluder, std::size_t index) {
    const Occluder::Triangle& triangle = occluder.triangles[index];
    // Cut at the near plane. Each point comes with whether the edge that starts there is part of the outline.
    std::array<glm::dvec3, 4> points;
    std::array<bool, 4> startsOutline{};
    std::size_t count = 0;
    for (int side = 0; side < 3; ++side) {
        const glm::dvec3 &from = places_[triangle.corners[side]], &to = places_[triangle.corners[(side + 1) % 3]];
        const std::uint16_t neighbour = triangle.neighbours[side];
        const bool isOutline = neighbour == Occluder::none || sides_[neighbour] != sides_[index];
        const auto add = [&](const glm::dvec3& place, bool starts) {
            points[count] = project(place);
            startsOutline[count++] = starts;
        };
        if (from.z >= nearPlane_) add(from, isOutline);
        if ((from.z >= nearPlane_) != (to.z >= nearPlane_))
            add(glm::mix(from, to, (nearPlane_ - from.z) / (to.z - from.z)), isOutline || to.z < nearPlane_);
    }
    if (count < 3) return;

    const glm::dvec3 normal = glm::cross(points[2] - points[0], points[count - 1] - points[1]);
    const bool isEdgeOn = std::abs(normal.z) < 1e-6;
    const glm::dvec3 plane =
        isEdgeOn ? noCover : glm::dvec3(-normal.x, -normal.y, glm::dot(normal, points[0])) / normal.z;
    lower(std::span(points).first(count), innerMargin, plane);
    // A cell that the outline crosses is only partly covered.
    for (std::size_t i = 0; i < count; ++i)
        if (startsOutline[i]) lower(std::array{points[i], points[(i + 1) % count]}, outlineMargin, noCover);
}

void OcclusionMap::findSides(const Occluder& occluder, bool isMirrored, bool bothSides) {
    sides_.clear();
    for (const auto& [corners, neighbours] : occluder.triangles) {
        const glm::dvec3& first = places_[corners[0]];
        const glm::dvec3 normal = glm::cross(places_[corners[1]] - first, places_[corners[2]] - first);
        // These axes are left-handed, so the normal of a front points away.
        const bool pointsAway = (isPerspective_ ? glm::dot(normal, first) : normal.z) > 0;
        const Side back = bothSides ? Side::Back : Side::NotDrawn;
        sides_.push_back(pointsAway != isMirrored ? Side::Front : back);
    }
}

void OcclusionMap::takeInScratch() {
    for (int row = 0; row < height; ++row) {
        float* known = &nearness_[std::size_t{width} * row];
        float* added = &scratch_[std::size_t{width} * row];
        const auto end = static_cast<int>(touched_[row].last);
        for (auto x = static_cast<int>(touched_[row].first); x < end; ++x) {
            known[x] = std::max(known[x], added[x] == untouched ? uncovered : added[x]);
            added[x] = untouched;
        }
    }
}

std::size_t OcclusionMap::add(const Occluder& occluder, const glm::mat3& basis, const glm::vec3& offset,
                              bool isMirrored, bool bothSides) {
    return hotLoop([&] {
        places_.clear();
        for (const glm::vec3& point : occluder.points) places_.emplace_back(basis * point + offset);
        findSides(occluder, isMirrored, bothSides);

        constexpr std::size_t workForATriangle = 32;
        touched_.fill({width, 0});
        work_ = workForATriangle * sides_.size();
        for (std::size_t i = 0; i < sides_.size(); ++i)
            if (sides_[i] != Side::NotDrawn) drawTriangle(occluder, i);
        takeInScratch();
        return work_;
    });
}

bool OcclusionMap::hides(const Float4& center, const Float4& halfSize) const {
    return hotLoop([&] {
        const Float4 low = center - halfSize, high = center + halfSize;
        if (!(low[2] > static_cast<float>(nearPlane_))) return false;
        // With the high corner negated, the least of each lane is the outermost.
        Float4 corners{low[0], low[1], -high[0], -high[1]};
        // A little nearer than it is, so that rounding hides nothing that touches its occluder.
        float nearness = -low[2] * 0.999f;
        if (isPerspective_) {
            corners = min4(corners / low[2], corners / high[2]);
            nearness = 1.001f / low[2];
        }
        // To cells: left, bottom, right and top.
        corners =
            corners * Float4{scale_.x, scale_.y, -scale_.x, -scale_.y} + Float4{shift_.x, shift_.y, shift_.x, shift_.y};
        corners = min4(max4(corners, Float4{}), Float4{width - 1, height - 1, width - 1, height - 1});
        const glm::ivec4 cells(corners[0], corners[1], corners[2], corners[3]);
        for (int y = cells[1]; y <= cells[3]; ++y)
            for (int x = cells[0]; x <= cells[2]; ++x)
                if (nearness_[y * width + x] <= nearness) return false;
        return true;
    });
}

} // namespace sheaf
