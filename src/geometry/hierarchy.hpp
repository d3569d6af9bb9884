#pragma once

#include "geometry/box4.hpp"

#include <functional>
#include <vector>

namespace sheaf {

/// Which things belong together, four branches to a node. Its users work out the boxes, so the same one serves a mesh
/// in any pose.
struct Hierarchy {
    struct Item {
        Box4 box;
        int number;
    };

    static constexpr int noLink = 0;
    /// The most levels of nodes that a search has room for.
    static constexpr int mostLevels = 16;

    /// Each link is a later node, the complement of a leaf, or `noLink`. The first node is the root. There is none if
    /// one leaf holds everything.
    std::vector<glm::ivec4> nodes;
    /// The numbers of up to four items. Spare lanes repeat the first.
    std::vector<glm::ivec4> leaves;
};

/// Splits by the surface area heuristic, to at most `levels` levels of nodes, on every core if there are many items.
/// The result does not depend on the number of cores. It means nothing if `isCancelled` has said yes.
[[nodiscard]] Hierarchy buildHierarchy(std::vector<Hierarchy::Item> items, std::size_t leafSize, int levels,
                                       const std::function<bool()>& isCancelled = {});

} // namespace sheaf
