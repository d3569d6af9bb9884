#include "geometry/point_tree.hpp"

#include "core/large_array.hpp"

#include <sheaf/core/parallel.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

namespace sheaf {
namespace {

using PointSpan = std::span<IndexedPoint>;

/// Cells along the longest side of a node. A surface meets some hundred cells of the fine grid. A volume fills all of
/// them, and takes the coarse one, so that its nodes are thin enough to be hidden by those in front.
constexpr int fineGrid = 16, coarseGrid = 8;
constexpr std::size_t mostOnFineGrid = 1024;
/// So few points are not worth children.
constexpr std::size_t fewestHandedDown = 384;
/// In a smaller box all points count as being in one place.
constexpr float tinyHalfSize = 1e-15f;

float longestSideOf(const glm::vec3& sides) {
    return std::max({sides.x, sides.y, sides.z});
}

void fitBoxToPoints(PointTree::Node& node, PointSpan points) {
    glm::vec3 low = points[0].position, high = low;
    for (const IndexedPoint& point : points) {
        low = glm::min(low, point.position);
        high = glm::max(high, point.position);
    }
    // Halved first, since the sum of two floats may be too large for one.
    node.halfSize = high * 0.5f - low * 0.5f;
    node.center = low * 0.5f + high * 0.5f;
    // The points beyond the centre must be some, and not all.
    for (int axis = 0; axis < 3; ++axis)
        if (node.center[axis] >= high[axis]) node.center[axis] = low[axis];
}

/// A grid of nearly cubic cells that fills a node's box, and the point nearest to the middle of each cell. Points from
/// the middles lie more evenly than any others, so fewer of them close a surface.
class CellSampler {
public:
    CellSampler(const PointTree::Node& node, int cellsAlongLongest, PointSpan points) : points_(points) {
        const glm::vec3 halfSize = glm::max(node.halfSize, tinyHalfSize);
        const glm::vec3 cells =
            glm::max(glm::ceil(halfSize / longestSideOf(halfSize) * static_cast<float>(cellsAlongLongest)), 1.f);
        const glm::vec3 toCells = cells * 0.5f / halfSize, lastCell = cells - 1.f;
        const glm::ivec3 counts(cells);
        const std::size_t cellCount = static_cast<std::size_t>(counts.x) * counts.y * counts.z;
        nearest_.assign(cellCount, {std::numeric_limits<float>::infinity(), none});

        for (std::uint32_t i = 0; i < points.size(); ++i) {
            const glm::vec3 place = (points[i].position - node.center) * toCells + cells * 0.5f;
            const glm::ivec3 cell(glm::clamp(place, glm::vec3(0), lastCell));
            const glm::vec3 fromMiddle = place - glm::vec3(cell) - 0.5f;
            const float squared = glm::dot(fromMiddle, fromMiddle);
            Nearest& nearest = nearest_[(cell.z * counts.y + cell.y) * counts.x + cell.x];
            if (squared < nearest.squaredDistance) nearest = {squared, i};
        }
    }

    [[nodiscard]] std::size_t count() const {
        return nearest_.size() - std::ranges::count(nearest_, none, &Nearest::point);
    }

    /// Moves the chosen points to the front, and returns how many they are.
    std::size_t moveToFront() {
        const auto gone = std::ranges::remove(nearest_, none, &Nearest::point);
        const std::span chosen = std::span(nearest_).first(nearest_.size() - gone.size());
        // In this order, no swap disturbs a point that has yet to move.
        std::ranges::sort(chosen, {}, &Nearest::point);
        for (std::size_t i = 0; i < chosen.size(); ++i) std::swap(points_[i], points_[chosen[i].point]);
        return chosen.size();
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    struct Nearest {
        float squaredDistance;
        std::uint32_t point;
    };

    PointSpan points_;
    std::vector<Nearest> nearest_;
};

float spacingOf(const PointTree::Node& node, int cellsAlongLongest) {
    const float halfSize = longestSideOf(node.halfSize);
    return halfSize > tinyHalfSize ? halfSize * (2.f / static_cast<float>(cellsAlongLongest)) : 0;
}

/// Moves the node's own points to the front, and sets its `count` and `spacing`.
void takeOwnPoints(PointTree::Node& node, PointSpan points) {
    node.count = static_cast<std::uint32_t>(points.size());
    if (points.size() <= fewestHandedDown) return;
    int grid = fineGrid;
    CellSampler sampler(node, grid, points);
    if (sampler.count() > mostOnFineGrid) {
        grid = coarseGrid;
        sampler = CellSampler(node, grid, points);
    }
    if (points.size() - sampler.count() < fewestHandedDown) return;
    node.count = static_cast<std::uint32_t>(sampler.moveToFront());
    node.spacing = spacingOf(node, grid);
}

/// See `Node::density`. It goes by the emptiest of the box's blocks, and allows for what chance takes from that.
float densityOf(const PointTree::Node& node, PointSpan own) {
    constexpr int blocks = 3;
    constexpr std::size_t fewestToTell = std::size_t{2} * blocks * blocks * blocks;
    const glm::vec3& half = node.halfSize;
    const bool isThin = std::min({half.x, half.y, half.z}) <= std::max(longestSideOf(half) / 4, tinyHalfSize);
    if (isThin || own.size() < fewestToTell) return 0;

    std::array<std::size_t, std::size_t{blocks} * blocks * blocks> counts{};
    for (const IndexedPoint& point : own) {
        const glm::vec3 place = ((point.position - node.center) / half + 1.f) * (blocks / 2.f);
        const glm::ivec3 block(glm::clamp(place, 0.f, blocks - 1.f));
        ++counts[(block.z * blocks + block.y) * blocks + block.x];
    }
    const std::size_t evenPoints = std::min(own.size(), 2 * std::ranges::min(counts) * counts.size());
    const float density = static_cast<float>(evenPoints) / (8 * half.x * half.y * half.z);
    return std::isfinite(density) ? density : 0;
}

/// Moves the points up to `middle` to the front, and returns how many they are. It does not branch on them, which makes
/// it several times as fast as `std::partition` on a scan.
std::size_t splitPointsAt(PointSpan points, int axis, float middle) {
    std::size_t before = 0;
    for (IndexedPoint& point : points) {
        const bool isBefore = point.position[axis] <= middle;
        std::swap(point, points[before]);
        before += isBefore ? 1 : 0;
    }
    return before;
}

/// Sorts the points by the node's octants. A short side is left whole, so that boxes stay about cubic.
std::array<PointSpan, 8> splitIntoOctants(const PointTree::Node& node, PointSpan points) {
    std::array<PointSpan, 8> octants{points};
    for (int axis = 0; axis < 3; ++axis) {
        if (node.halfSize[axis] < 0.7f * longestSideOf(node.halfSize)) continue;
        const int bit = 1 << axis;
        for (int octant = 0; octant < bit; ++octant) {
            const std::size_t before = splitPointsAt(octants[octant], axis, node.center[axis]);
            octants[octant | bit] = octants[octant].subspan(before);
            octants[octant] = octants[octant].first(before);
        }
    }
    return octants;
}

/// A node in the making.
struct PointBranch {
    /// Its own first, and then those of all below it.
    PointSpan points;
    /// Points that are all in one place cannot be split, and go into one last node.
    bool isLast = false;
    PointTree::Node node;
    std::array<PointSpan, 8> children;

    void grow() {
        fitBoxToPoints(node, points);
        node.count = static_cast<std::uint32_t>(points.size());
        if (isLast) return;
        takeOwnPoints(node, points);
        node.density = densityOf(node, points.first(node.count));
        children = splitIntoOctants(node, points.subspan(node.count));
    }
};

void appendPointNode(PointTree& tree, PointTree::Node node, PointSpan own) {
    node.first = static_cast<std::uint32_t>(tree.indices.size());
    node.count = static_cast<std::uint32_t>(own.size());
    tree.nodes.push_back(node);
    for (const IndexedPoint& point : own) tree.indices.push_back(point.index);
}

/// Hands some of the root's points to a chain of coarser nodes above it, for when the cloud is only a few pixels wide.
void appendCoarserRoots(PointTree& tree, PointBranch& root) {
    for (int grid = 1; grid < coarseGrid; grid *= 2) {
        const std::size_t count = CellSampler(root.node, grid, root.points.first(root.node.count)).moveToFront();
        appendPointNode(tree,
                        {.center = root.node.center,
                         .halfSize = root.node.halfSize,
                         .spacing = spacingOf(root.node, grid),
                         .firstChild = static_cast<std::uint32_t>(tree.nodes.size() + 1),
                         .octants = 1},
                        root.points.first(count));
        root.points = root.points.subspan(count);
        root.node.count -= static_cast<std::uint32_t>(count);
    }
}

} // namespace

PointTree buildPointTree(std::vector<IndexedPoint> points, const std::function<bool()>& isCancelled) {
    PointTree tree;
    if (points.empty()) return tree;
    reserveLarge(tree.indices, points.size());
    for (std::vector<PointBranch> level{{points}}; !level.empty();) {
        parallelFor(level.size(), [&](std::size_t i) {
            if (!isCancelled()) level[i].grow();
        });
        if (isCancelled()) return {};
        if (tree.nodes.empty()) appendCoarserRoots(tree, level[0]);

        std::vector<PointBranch> next;
        const std::size_t firstOfNext = tree.nodes.size() + level.size();
        for (PointBranch& branch : level) {
            branch.node.firstChild = static_cast<std::uint32_t>(firstOfNext + next.size());
            for (std::size_t octant = 0; octant < branch.children.size(); ++octant) {
                if (branch.children[octant].empty()) continue;
                branch.node.octants |= static_cast<std::uint8_t>(1U << octant);
                next.push_back({.points = branch.children[octant], .isLast = branch.node.spacing == 0});
            }
            appendPointNode(tree, branch.node, branch.points.first(branch.node.count));
        }
        level = std::move(next);
    }
    tree.nodes.shrink_to_fit();
    return tree;
}

} // namespace sheaf
