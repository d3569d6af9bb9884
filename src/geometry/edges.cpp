#include "geometry/edges.hpp"

#include "geometry/corners.hpp"
#include "geometry/vertices.hpp"

#include <numeric>

// A side of a triangle has the number of the corner at which it starts.
namespace sheaf {
namespace {

class EdgeFinder {
public:
    explicit EdgeFinder(const MeshData& shape)
        : positions_(shape.positions), indices_(shape.indices), twins_(indices_.size(), noIndex),
          standsForEdge_(indices_.size()) {}

    MeshEdges find() {
        pairSides();
        findSlivers();
        MeshEdges found{.windAlike = windAlike_};
        for (std::uint32_t side = 0; side < indices_.size(); ++side) {
            if (!standsForEdge_[side]) continue;
            const std::uint32_t twin = twins_[side];
            // The two short sides of the sliver take the place of this edge.
            if (isBaseOfSliver(side) || (twin != noIndex && isBaseOfSliver(twin))) continue;
            const std::uint32_t left = cornerBeyond(side), right = cornerBeyond(twin);
            if (left == noIndex && right == noIndex) continue;
            found.edges.push_back({indices_[side], indices_[nextCorner(side)], left == noIndex ? right : left,
                                   right == noIndex ? left : right});
        }
        return found;
    }

private:
    [[nodiscard]] std::uint32_t lowEnd(std::uint32_t side) const {
        return std::min(indices_[side], indices_[nextCorner(side)]);
    }
    [[nodiscard]] std::uint32_t highEnd(std::uint32_t side) const {
        return std::max(indices_[side], indices_[nextCorner(side)]);
    }
    [[nodiscard]] std::uint32_t thirdCorner(std::uint32_t side) const { return indices_[previousCorner(side)]; }
    [[nodiscard]] bool isBaseOfSliver(std::uint32_t side) const { return sliverBases_[side / 3] == side; }

    /// A counting sort.
    [[nodiscard]] std::vector<std::uint32_t> sidesByLowEnd() const {
        std::vector<std::uint32_t> starts(positions_.size() + 1), sorted(indices_.size());
        for (std::uint32_t side = 0; side < indices_.size(); ++side) ++starts[lowEnd(side) + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (std::uint32_t side = 0; side < indices_.size(); ++side) sorted[starts[lowEnd(side)]++] = side;
        return sorted;
    }

    /// Fills `twins_` and `standsForEdge_`.
    void pairSides() {
        struct Seen {
            std::uint32_t firstSide = noIndex;
            bool isCrowded = false;
        };
        // Sides with one low end come in a run, so a table by the high end finds those of one edge.
        std::vector<Seen> byHighEnd(positions_.size());
        for (const std::uint32_t side : sidesByLowEnd()) {
            Seen& seen = byHighEnd[highEnd(side)];
            if (seen.firstSide == noIndex || lowEnd(seen.firstSide) != lowEnd(side)) {
                seen = {side};
                standsForEdge_[side] = true;
            } else if (!seen.isCrowded) {
                seen.isCrowded = !join(seen.firstSide, side);
            }
        }
    }

    /// Returns false if `side` brings a third triangle to the edge, which then has no twins.
    bool join(std::uint32_t first, std::uint32_t side) {
        const std::uint32_t second = twins_[first], corner = thirdCorner(side);
        if (corner == thirdCorner(first) || (second != noIndex && corner == thirdCorner(second))) {
            windAlike_ = false;
            return true;
        }
        if (second != noIndex) {
            twins_[first] = twins_[second] = noIndex;
            return false;
        }
        twins_[first] = side;
        twins_[side] = first;
        if (indices_[first] == indices_[side]) windAlike_ = false;
        return true;
    }

    /// A sliver is a triangle so thin that rounding decides its normal. Its base is its longest side.
    void findSlivers() {
        constexpr double rounding = 2e-6, stoutest = 1e-3;
        sliverBases_.assign(indices_.size() / 3, noIndex);
        for (std::uint32_t first = 0; first < indices_.size(); first += 3) {
            const glm::dvec3 a = positions_[indices_[first]], b = positions_[indices_[first + 1]],
                             c = positions_[indices_[first + 2]];
            const std::array lengths{glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)};
            const auto base = std::ranges::max_element(lengths);
            const double height = glm::length(glm::cross(b - a, c - a)) / *base;
            if (height <= std::min(rounding * (glm::length(a) + *base), stoutest * *base))
                sliverBases_[first / 3] = first + static_cast<std::uint32_t>(base - lengths.begin());
        }
    }

    /// The third corner of the triangle that has `side`, or of the first one behind it that is no sliver. May be none.
    [[nodiscard]] std::uint32_t cornerBeyond(std::uint32_t side) const {
        constexpr int mostSlivers = 16;
        for (int passed = 0; side != noIndex; ++passed) {
            const std::uint32_t base = sliverBases_[side / 3];
            if (base == noIndex || passed == mostSlivers) return thirdCorner(side);
            side = twins_[base];
        }
        return noIndex;
    }

    const std::vector<glm::vec3>& positions_;
    const std::vector<std::uint32_t>& indices_;
    /// By side: that of the neighbour, if there is just one.
    std::vector<std::uint32_t> twins_;
    /// By side. It is set for one side of each edge.
    std::vector<bool> standsForEdge_;
    /// By triangle. Most have none.
    std::vector<std::uint32_t> sliverBases_;
    bool windAlike_ = true;
};

} // namespace

MeshEdges findEdges(const MeshData& shape) {
    return EdgeFinder(shape).find();
}

std::array<glm::vec3, 2> normalsAt(const MeshEdge& edge, const MeshData& shape) {
    const auto toward = [&](std::uint32_t vertex) {
        return glm::dvec3(shape.positions[vertex]) - glm::dvec3(shape.positions[edge.from]);
    };
    const glm::dvec3 along = toward(edge.to);
    return {direction(glm::cross(along, toward(edge.left))).value_or(glm::dvec3(0)),
            direction(glm::cross(toward(edge.right), along)).value_or(glm::dvec3(0))};
}

} // namespace sheaf
