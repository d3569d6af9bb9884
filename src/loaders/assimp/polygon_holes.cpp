#include "loaders/assimp/polygon_holes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>

// Holes are taken from right to left. A ray from a hole's rightmost corner then meets only what is in the outline
// already, and a corner near where it does so can be seen from there.
namespace sheaf {
namespace {

using Ring = std::vector<std::size_t>;

/// Positive where a, b, c turn anticlockwise.
double turnOf(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The corners as seen along the axis nearest to the normal of the first `count`, which then run anticlockwise.
std::vector<glm::dvec2> seenFromFront(std::span<const glm::dvec3> corners, std::size_t count) {
    glm::dvec3 normal(0);
    for (std::size_t i = 2; i < count; ++i) normal += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    const glm::dvec3 size = glm::abs(normal);
    int axis = size.y > size.z ? 1 : 2;
    if (size.x > size[axis]) axis = 0;
    int across = (axis + 1) % 3, up = (axis + 2) % 3;
    if (normal[axis] < 0) std::swap(across, up);

    std::vector<glm::dvec2> points;
    for (const glm::dvec3& corner : corners) {
        const glm::dvec2 point(corner[across], corner[up]);
        points.push_back(std::isfinite(point.x + point.y) ? point : glm::dvec2(0));
    }
    return points;
}

/// Clockwise, from its rightmost corner.
Ring holeRing(std::span<const glm::dvec2> points, std::size_t begin, std::size_t end) {
    Ring ring(end - begin);
    std::iota(ring.begin(), ring.end(), begin);
    double area = 0;
    for (std::size_t i = begin + 2; i < end; ++i) area += turnOf(points[begin], points[i - 1], points[i]);
    if (area > 0) std::ranges::reverse(ring);
    std::ranges::rotate(ring, std::ranges::max_element(ring, {}, [&](std::size_t i) { return points[i].x; }));
    return ring;
}

class Outline {
public:
    Outline(std::span<const glm::dvec2> points, std::size_t count) : ring(count), points_(points) {
        std::iota(ring.begin(), ring.end(), 0);
    }

    void join(Ring hole) {
        const std::optional<std::size_t> place = visibleFrom(points_[hole.front()]);
        if (!place) return;
        hole.push_back(hole.front());
        hole.push_back(ring[*place]);
        ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(*place) + 1, hole.begin(), hole.end());
    }

    Ring ring;

private:
    [[nodiscard]] const glm::dvec2& at(std::size_t place) const {
        return points_[ring[place < ring.size() ? place : place - ring.size()]];
    }

    /// Whether `point` is on the inner side of a corner. The ends of earlier bridges stand twice, each for one side.
    [[nodiscard]] bool opensTowards(std::size_t place, const glm::dvec2& point) const {
        const glm::dvec2 &before = at(place + ring.size() - 1), &corner = at(place), &after = at(place + 1);
        const bool leftOfArriving = turnOf(before, corner, point) >= 0,
                   leftOfLeaving = turnOf(corner, after, point) >= 0;
        return turnOf(before, corner, after) > 0 ? leftOfArriving && leftOfLeaving : leftOfArriving || leftOfLeaving;
    }

    /// The place in the ring of a corner to the right of `eye` that no edge hides.
    [[nodiscard]] std::optional<std::size_t> visibleFrom(const glm::dvec2& eye) const {
        glm::dvec2 hit(std::numeric_limits<double>::infinity(), eye.y);
        std::optional<std::size_t> best;
        for (std::size_t place = 0; place < ring.size(); ++place) {
            const glm::dvec2 &from = at(place), &to = at(place + 1);
            // An edge that is met from inside runs upwards.
            if (from.y > eye.y || to.y < eye.y || from.y == to.y) continue;
            const double x = to.y == eye.y ? to.x : from.x + (to.x - from.x) * (eye.y - from.y) / (to.y - from.y);
            if (!(x >= eye.x && x < hit.x)) continue;
            hit.x = x;
            const bool endsOnRay = to.y == eye.y, startsOnRay = from.y == eye.y;
            best = endsOnRay || (!startsOnRay && to.x > from.x) ? (place + 1) % ring.size() : place;
        }
        if (!best || at(*best) == eye) return best;

        // Corners between the ray and that end of the edge may hide it. The one nearest to the ray is hidden by none.
        const glm::dvec2 end = at(*best);
        const double side = end.y < eye.y ? -1 : 1;
        std::pair nearest(std::numeric_limits<double>::infinity(), 0.0);
        for (std::size_t place = 0; place < ring.size(); ++place) {
            const glm::dvec2& corner = at(place);
            const double rise = (corner.y - eye.y) * side;
            if (corner.x <= eye.x || corner.x > std::max(end.x, hit.x) || rise < 0) continue;
            const bool isBetween = turnOf(hit, end, corner) * side >= 0 && turnOf(end, eye, corner) * side >= 0;
            const std::pair slopeAndDistance(rise / (corner.x - eye.x), corner.x);
            if (!isBetween || !(slopeAndDistance < nearest) || !opensTowards(place, eye)) continue;
            nearest = slopeAndDistance;
            best = place;
        }
        return best;
    }

    std::span<const glm::dvec2> points_;
};

} // namespace

std::vector<std::size_t> joinHoles(std::span<const glm::dvec3> corners, std::span<const std::size_t> ringEnds) {
    const std::vector<glm::dvec2> points = seenFromFront(corners, ringEnds[0]);
    std::vector<Ring> holes;
    for (std::size_t i = 1; i < ringEnds.size(); ++i)
        if (ringEnds[i] >= ringEnds[i - 1] + 3) holes.push_back(holeRing(points, ringEnds[i - 1], ringEnds[i]));
    std::ranges::sort(holes, std::ranges::greater(),
                      [&](const Ring& hole) { return std::pair(points[hole.front()].x, hole.front()); });

    Outline outline(points, ringEnds[0]);
    for (Ring& hole : holes) outline.join(std::move(hole));
    return std::move(outline.ring);
}

} // namespace sheaf
