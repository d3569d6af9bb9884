#pragma once

#include <sheaf/core/math.hpp>

#include <cstdint>
#include <functional>
#include <vector>

namespace sheaf {

/// The points of a cloud, from coarse to fine. Each node lays a grid over its box, keeps one point of each cell, and
/// hands the rest to its children. So a node and those above it show all of its box, as finely as that grid:
///
///     o       o       o       o        the root
///       o   o   o   o   o   o   o      its children add these
///      o o o o o o o o o o o o o o     and theirs these
///
/// Every point is in exactly one node.
struct PointTree {
    struct Node {
        /// Around its points and all below it.
        glm::vec3 center{0}, halfSize{0};
        /// The side of its grid's cells. A point below it shares a cell with one of its own.
        float spacing = 0;
        /// Its own points for each unit of volume, where they fill all of its box. It is 0 for a surface.
        float density = 0;
        /// Its own points, in `indices`.
        std::uint32_t first = 0, count = 0;
        /// Its children follow each other, in the order of their octants.
        std::uint32_t firstChild = 0;
        /// One bit for each octant that has a child. Bits 0, 1 and 2 of an octant's number say whether it lies beyond
        /// the centre in X, Y and Z.
        std::uint8_t octants = 0;
    };

    /// Level by level from the root. Nodes that follow each other have points that follow each other.
    std::vector<Node> nodes;
    std::vector<std::uint32_t> indices;
};

/// A point, and the index by which its mesh knows it.
struct IndexedPoint {
    glm::vec3 position;
    std::uint32_t index;
};

/// Works on the thread pool, and gives the same tree with any number of threads. Once cancelled, it gives an empty one.
[[nodiscard]] PointTree buildPointTree(std::vector<IndexedPoint> points, const std::function<bool()>& isCancelled);

} // namespace sheaf
