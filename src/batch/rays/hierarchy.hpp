#pragma once

#include "batch/rays/records.hpp"

#include <functional>
#include <vector>

namespace sheaf::rays {

/// Which things belong together, four branches to a node. Those who write it into the table work out its boxes, so the
/// same one serves a mesh in any pose.
struct Hierarchy {
    struct Item {
        Box box;
        int number;
    };

    /// Each link is a later node, the complement of a leaf, or `noLink`. The first node is the root. There is none if
    /// one leaf holds everything.
    std::vector<ivec4> nodes;
    /// The numbers of up to four items. Spare lanes repeat the first.
    std::vector<ivec4> leaves;
};

/// Splits by the surface area heuristic, to at most `levels` levels of nodes, on every core if there are many items.
/// The result does not depend on the number of cores. It means nothing if `isCancelled` has said yes.
[[nodiscard]] Hierarchy buildHierarchy(std::vector<Hierarchy::Item> items, std::size_t leafSize, int levels,
                                       const std::function<bool()>& isCancelled = {});

} // namespace sheaf::rays
