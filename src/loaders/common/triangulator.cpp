#include "loaders/common/triangulator.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace sheaf {
namespace {

/// Positive where a, b, c turn anticlockwise.
double turn(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Corners, sorted into upright strips and within each by Y, so that those in a box are found quickly.
class CornerIndex {
public:
    CornerIndex(std::vector<std::size_t> corners, std::span<const glm::dvec2> points)
        : corners_(std::move(corners)), points_(points),
          stripSize_(8 + static_cast<std::size_t>(std::sqrt(static_cast<double>(corners_.size())))) {
        std::ranges::sort(corners_, {}, [&](std::size_t corner) { return points_[corner].x; });
        for (std::size_t strip = 0; strip * stripSize_ < corners_.size(); ++strip) {
            const std::span<std::size_t> members = membersOf(strip);
            lefts_.push_back(points_[members.front()].x);
            rights_.push_back(points_[members.back()].x);
            std::ranges::sort(members, {}, [&](std::size_t corner) { return points_[corner].y; });
        }
    }

    /// Whether `test` holds for any corner in the box, or just beside it. Each step is taken off `steps`.
    template <class Test>
    bool anyWithin(const glm::dvec2& low, const glm::dvec2& high, std::int64_t& steps, const Test& test) {
        auto strip = static_cast<std::size_t>(std::ranges::lower_bound(rights_, low.x) - rights_.begin());
        for (; strip < lefts_.size() && lefts_[strip] <= high.x; ++strip, --steps) {
            const std::span<std::size_t> members = membersOf(strip);
            auto corner = std::ranges::lower_bound(members, low.y, {}, [&](std::size_t i) { return points_[i].y; });
            for (; corner != members.end() && points_[*corner].y <= high.y; ++corner, --steps)
                if (test(*corner)) return true;
        }
        return false;
    }

private:
    std::span<std::size_t> membersOf(std::size_t strip) {
        const std::size_t first = strip * stripSize_;
        return std::span(corners_).subspan(first, std::min(stripSize_, corners_.size() - first));
    }

    std::vector<std::size_t> corners_;
    std::span<const glm::dvec2> points_;
    std::size_t stripSize_;
    std::vector<double> lefts_, rights_;
};

/// The corners that are not convex. Only they can spoil an ear.
std::vector<std::size_t> findDents(std::span<const glm::dvec2> outline) {
    std::vector<std::size_t> dents;
    const std::size_t count = outline.size();
    for (std::size_t i = 0; i < count; ++i)
        if (turn(outline[(i + count - 1) % count], outline[i], outline[(i + 1) % count]) <= 0) dents.push_back(i);
    return dents;
}

/// Cuts corners off an anticlockwise outline, one at a time, wherever no other corner lies in the cut.
class EarClipper {
public:
    explicit EarClipper(std::span<const glm::dvec2> outline)
        : points_(outline), corners_(outline.size()), dents_(findDents(outline), outline),
          stepsLeft_(stepsPerCorner * static_cast<std::int64_t>(outline.size())) {
        for (std::size_t i = 0; i < points_.size(); ++i) link(i, (i + 1) % points_.size());
    }

    void clip(std::span<const std::uint32_t> polygon, std::vector<std::uint32_t>& triangles) {
        std::size_t remaining = 0; // Any corner that is not yet cut off.
        for (std::size_t left = points_.size(); left >= 3; --left) {
            const std::size_t corner = left > 3 ? findEar(remaining, left) : remaining;
            const std::size_t before = corners_[corner].previous, after = corners_[corner].next;
            triangles.insert(triangles.end(), {polygon[before], polygon[corner], polygon[after]});
            link(before, after);
            corners_[corner].isCut = true;
            // They go to the back, which gives small triangles in place of a fan of slivers.
            enqueue(before);
            enqueue(after);
            remaining = after;
        }
    }

private:
    /// Keeps the time linear for outlines that cross themselves. Once spent, corners are cut without looking.
    static constexpr std::int64_t stepsPerCorner = 4000;

    struct Corner {
        std::size_t previous, next;
        std::size_t placeInQueue; ///< Its earlier places no longer count.
        bool isCut;
    };

    void link(std::size_t from, std::size_t to) {
        corners_[from].next = to;
        corners_[to].previous = from;
    }
    void enqueue(std::size_t corner) {
        corners_[corner].placeInQueue = queue_.size();
        queue_.push_back(corner);
    }
    [[nodiscard]] double turnAt(std::size_t i) const {
        return turn(points_[corners_[i].previous], points_[i], points_[corners_[i].next]);
    }

    std::optional<std::size_t> nextEarInQueue() {
        while (front_ < queue_.size() && stepsLeft_-- > 0) {
            const std::size_t place = front_++, corner = queue_[place];
            if (!corners_[corner].isCut && corners_[corner].placeInQueue == place && isEar(corner)) return corner;
        }
        return {};
    }

    /// A cut nearly always changes only its two neighbours, so the whole outline is seldom looked at again.
    std::size_t findEar(std::size_t corner, std::size_t left) {
        if (const auto ear = nextEarInQueue()) return *ear;
        queue_.clear();
        front_ = 0;
        std::size_t flattest = corner;
        for (; left > 0 && stepsLeft_-- > 0; --left, corner = corners_[corner].next) {
            enqueue(corner);
            if (std::abs(turnAt(corner)) < std::abs(turnAt(flattest))) flattest = corner;
        }
        // An outline with no ear is degenerate or crosses itself; its flattest corner does the least harm.
        return nextEarInQueue().value_or(flattest);
    }

    bool isEar(std::size_t corner) {
        const glm::dvec2 a = points_[corners_[corner].previous], b = points_[corner],
                         c = points_[corners_[corner].next];
        if (a == b || b == c) return true;
        if (turn(a, b, c) <= 0) return false;
        return !dents_.anyWithin(glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c), stepsLeft_,
                                 [&](std::size_t dent) {
                                     const glm::dvec2 p = points_[dent];
                                     // The bridge to a hole visits its ends twice.
                                     if (corners_[dent].isCut || p == a || p == b || p == c) return false;
                                     return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
                                 });
    }

    std::span<const glm::dvec2> points_;
    std::vector<Corner> corners_;
    CornerIndex dents_;
    std::vector<std::size_t> queue_; ///< From `front_` on, the corners that may be ears.
    std::size_t front_ = 0;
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

/// The clipper stops looking for good cuts where that would take too long. Some triangles then face backwards.
bool coversPolygon(std::span<const glm::vec3> positions, std::span<const std::uint32_t> polygon,
                   std::span<const std::uint32_t> triangles) {
    const glm::dvec3 front = areaVector(positions, polygon);
    double backwards = 0;
    for (std::size_t i = 0; i < triangles.size(); i += 3)
        backwards -= std::min(glm::dot(areaVector(positions, triangles.subspan(i, 3)), front), 0.0);
    return !(backwards > 0.01 * glm::dot(front, front));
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
                 std::vector<std::uint32_t>& triangles, std::string_view meshName, LoadContext& context) {
    if (polygon.size() == 3) {
        for (const std::uint32_t index : polygon) triangles.push_back(index);
    } else if (polygon.size() == 4) {
        // Both halves face the quad's way unless their diagonal lies outside. One that is only twisted keeps the first.
        const std::uint32_t otherHalf[] = {polygon[0], polygon[2], polygon[3]};
        const glm::dvec3 one = areaVector(positions, polygon.first(3)), other = areaVector(positions, otherHalf);
        const bool inside = glm::dot(one, one + other) > 0 && glm::dot(other, one + other) > 0;
        for (const std::size_t corner : {0, 1, 2, 0, 2, 3}) triangles.push_back(polygon[(corner + !inside) % 4]);
    } else if (polygon.size() > 4) {
        const std::vector<glm::dvec2> outline = flatten(positions, polygon);
        const std::size_t before = triangles.size();
        EarClipper(outline).clip(polygon, triangles);
        if (polygon.size() > 1000 && !coversPolygon(positions, polygon, std::span(triangles).subspan(before)))
            context.warn(concat("a polygon", meshName.empty() ? "" : concat(" of mesh \"", meshName, '"'), " has ",
                                polygon.size(),
                                " corners, and was not cut up cleanly; export the model with triangles"));
    }
}

} // namespace sheaf
