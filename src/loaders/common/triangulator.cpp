#include "loaders/common/triangulator.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

/// Positive where a, b, c turn anticlockwise.
double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Cuts corners off an anticlockwise outline, one at a time, wherever no other corner lies in the cut.
class EarClipper {
public:
    explicit EarClipper(std::vector<glm::dvec2> outline)
        : points_(std::move(outline)), previous_(points_.size()), next_(points_.size()),
          stepsLeft_(stepsPerCorner * static_cast<std::int64_t>(points_.size())) {
        for (std::size_t i = 0; i < points_.size(); ++i) link(i, (i + 1) % points_.size());
        for (std::size_t i = 0; i < points_.size(); ++i)
            if (turnAt(i) <= 0) dents_.push_back(i);
        std::ranges::sort(dents_, {}, [&](std::size_t i) { return points_[i].x; });
    }

    void clip(std::span<const std::uint32_t> polygon, std::vector<std::uint32_t>& triangles) {
        std::size_t corner = 0;
        for (std::size_t left = points_.size(); left >= 3; --left) {
            if (left > 3) corner = findEar(corner, left);
            const std::size_t before = previous_[corner], after = next_[corner];
            triangles.insert(triangles.end(), {polygon[before], polygon[corner], polygon[after]});
            link(before, after);
            next_[corner] = corner;
            corner = next_[after]; // Skipping a corner gives small triangles in place of a fan of slivers.
        }
    }

private:
    /// Keeps the time linear for outlines that cross themselves. Once spent, corners are cut without looking.
    static constexpr std::int64_t stepsPerCorner = 4000;

    void link(std::size_t from, std::size_t to) {
        next_[from] = to;
        previous_[to] = from;
    }
    [[nodiscard]] double turnAt(std::size_t i) const {
        return turn(points_[previous_[i]], points_[i], points_[next_[i]]);
    }

    /// An outline with no ear is degenerate or crosses itself; its flattest corner does the least harm.
    std::size_t findEar(std::size_t corner, std::size_t left) {
        std::size_t flattest = corner;
        for (; left > 0 && stepsLeft_-- > 0; --left, corner = next_[corner]) {
            if (isEar(corner)) return corner;
            if (std::abs(turnAt(corner)) < std::abs(turnAt(flattest))) flattest = corner;
        }
        return flattest;
    }

    bool isEar(std::size_t corner) {
        const glm::dvec2 a = points_[previous_[corner]], b = points_[corner], c = points_[next_[corner]];
        if (a == b || b == c) return true;
        if (turn(a, b, c) <= 0) return false;
        const auto [left, right] = std::minmax({a.x, b.x, c.x});
        auto dent = std::ranges::lower_bound(dents_, left, {}, [&](std::size_t i) { return points_[i].x; });
        for (; dent != dents_.end() && points_[*dent].x <= right; ++dent, --stepsLeft_) {
            const glm::dvec2 p = points_[*dent];
            // The bridge to a hole visits its ends twice.
            if (next_[*dent] == *dent || p == a || p == b || p == c) continue;
            if (turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) return false;
        }
        return true;
    }

    std::vector<glm::dvec2> points_;
    std::vector<std::size_t> previous_, next_; ///< A corner that was cut off is its own next.
    std::vector<std::size_t> dents_;           ///< The corners that are not convex, by X. Only they can spoil an ear.
    std::int64_t stepsLeft_;
};

/// The polygon as seen along the axis nearest to its normal.
std::vector<glm::dvec2> flatten(std::span<const glm::vec3> positions, std::span<const std::uint32_t> polygon) {
    const glm::dvec3 normal = areaVector(positions, polygon), size = glm::abs(normal);
    const int axis = size.x > size.y && size.x > size.z ? 0 : (size.y > size.z ? 1 : 2);
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    if (normal[axis] < 0) std::swap(u, v);

    std::vector<glm::dvec2> outline;
    outline.reserve(polygon.size());
    for (const std::uint32_t index : polygon) {
        const glm::dvec2 point(positions[index][u], positions[index][v]);
        outline.push_back(std::isfinite(point.x + point.y) ? point : glm::dvec2(0));
    }
    return outline;
}

} // namespace

glm::dvec3 areaVector(std::span<const glm::vec3> positions, std::span<const std::uint32_t> polygon) {
    glm::dvec3 sum(0);
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        const glm::dvec3 first = positions[polygon[0]];
        sum += glm::cross(glm::dvec3(positions[polygon[i - 1]]) - first, glm::dvec3(positions[polygon[i]]) - first);
    }
    return sum;
}

void triangulate(std::span<const glm::vec3> positions, std::span<const std::uint32_t> polygon,
                 std::vector<std::uint32_t>& triangles) {
    if (polygon.size() == 3) {
        for (const std::uint32_t index : polygon) triangles.push_back(index);
    } else if (polygon.size() == 4) {
        // Both halves face the quad's way unless their diagonal lies outside. One that is only twisted keeps the first.
        const std::uint32_t otherHalf[] = {polygon[0], polygon[2], polygon[3]};
        const glm::dvec3 one = areaVector(positions, polygon.first(3)), other = areaVector(positions, otherHalf);
        const bool inside = glm::dot(one, one + other) > 0 && glm::dot(other, one + other) > 0;
        for (const std::size_t corner : {0, 1, 2, 0, 2, 3}) triangles.push_back(polygon[(corner + !inside) % 4]);
    } else if (polygon.size() > 4) {
        EarClipper(flatten(positions, polygon)).clip(polygon, triangles);
    }
}

} // namespace sheaf
