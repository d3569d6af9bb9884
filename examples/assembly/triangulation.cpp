#include "triangulation.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace assembly {
namespace {

/// Twice the area of a triangle, and negative if it runs clockwise.
float leftTurn(const glm::vec2& a, const glm::vec2& b, const glm::vec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Points that rounding has moved off a straight side turn by less than this.
constexpr float slightestTurn = 1e-3f;

/// The corner of an outline at a point, with its two neighbours.
Triangle cornerAt(const Path& outline, std::size_t index) {
    const std::size_t count = outline.size();
    return {outline[(index + count - 1) % count], outline[index], outline[(index + 1) % count]};
}

/// Whether `point` lies on the inner side of a corner.
bool opensTowards(const Triangle& corner, const glm::vec2& point) {
    const auto& [before, tip, after] = corner;
    const bool isLeftOfFirst = leftTurn(before, tip, point) > 0;
    const bool isLeftOfSecond = leftTurn(tip, after, point) > 0;
    return leftTurn(before, tip, after) > 0 ? isLeftOfFirst && isLeftOfSecond : isLeftOfFirst || isLeftOfSecond;
}

/// Makes the nearest hole part of the outline, which then goes along a slit to it, around it, and back.
void joinNearestHole(Path& outline, std::vector<Path>& holes) {
    struct Slit {
        float length = std::numeric_limits<float>::infinity();
        std::ptrdiff_t from = 0, hole = 0, to = 0;
    } slit;
    for (std::ptrdiff_t hole = 0; hole < std::ssize(holes); ++hole)
        for (std::ptrdiff_t to = 0; to < std::ssize(holes[hole]); ++to)
            for (std::ptrdiff_t from = 0; from < std::ssize(outline); ++from) {
                const float length = glm::distance(outline[from], holes[hole][to]);
                // The ends of earlier slits are in the outline twice, once for each side.
                if (length < slit.length && opensTowards(cornerAt(outline, from), holes[hole][to]))
                    slit = {length, from, hole, to};
            }

    Path detour = std::move(holes[slit.hole]);
    holes.erase(holes.begin() + slit.hole);
    std::ranges::rotate(detour, detour.begin() + slit.to);
    detour.push_back(detour.front());
    detour.push_back(outline[slit.from]);
    std::ranges::reverse(detour);
    outline.insert(outline.begin() + slit.from, detour.begin(), detour.end());
}

/// An ear is a corner that can be cut off: it is convex, and holds no other point.
bool isEar(const Triangle& corner, const Path& outline) {
    const auto holds = [&](const glm::vec2& point) {
        const auto& [a, b, c] = corner;
        if (point == a || point == b || point == c) return false;
        return std::min({leftTurn(a, b, point), leftTurn(b, c, point), leftTurn(c, a, point)}) > -slightestTurn;
    };
    return leftTurn(corner[0], corner[1], corner[2]) > slightestTurn && std::ranges::none_of(outline, holds);
}

} // namespace

float areaOf(const Path& outline) {
    float twice = 0;
    for (std::size_t i = 0; i < outline.size(); ++i)
        twice += leftTurn({0, 0}, outline[i], outline[(i + 1) % outline.size()]);
    return twice / 2;
}

std::vector<Triangle> triangulate(Path outline, std::vector<Path> holes) {
    while (!holes.empty()) joinNearestHole(outline, holes);

    std::vector<Triangle> triangles;
    std::size_t misses = 0;
    for (std::size_t index = 0; outline.size() >= 3; index = (index + 1) % outline.size()) {
        const Triangle corner = cornerAt(outline, index);
        if (isEar(corner, outline)) {
            triangles.push_back(corner);
            outline.erase(outline.begin() + std::ptrdiff_t(index));
            misses = 0;
        } else if (++misses > outline.size()) {
            throw std::invalid_argument("an outline crosses itself or a hole");
        }
    }
    return triangles;
}

} // namespace assembly
