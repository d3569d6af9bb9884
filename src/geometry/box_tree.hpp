#pragma once

#include "geometry/hierarchy.hpp"

#include <sheaf/core/bounds.hpp>

#include <array>

namespace sheaf {

/// What a search's `distanceTo` says of a box in which there is nothing to find.
constexpr double outOfReach = std::numeric_limits<double>::infinity();

/// The nodes of a hierarchy with their boxes, laid out for searches.
struct BoxTree {
    struct Branch {
        glm::vec3 low{0}, high{0};
        /// As in `Hierarchy`.
        int link = Hierarchy::noLink;
    };
    using Node = std::array<Branch, 4>;

    /// Calls `visit(leaf)` for each leaf whose box is within `limit`, roughly the nearest first. `distanceTo(bounds)`
    /// says how near anything in a box can be, by any measure. `limit` is finite, and `visit` may lower it.
    template <class DistanceTo, class Visit>
    void search(const DistanceTo& distanceTo, const double& limit, const Visit& visit) const {
        struct Waiting {
            int link;
            double distance;
        };
        std::array<Waiting, 3 * Hierarchy::mostLevels + 1> stack;
        std::size_t count = 0;
        const auto open = [&](const Node& node) {
            const std::size_t first = count;
            for (const Branch& branch : node) {
                if (branch.link == Hierarchy::noLink) continue;
                const double distance = distanceTo(Bounds{branch.low, branch.high});
                if (!(distance <= limit)) continue;
                // The nearest ends up on top.
                std::size_t place = count++;
                for (; place > first && stack[place - 1].distance < distance; --place) stack[place] = stack[place - 1];
                stack[place] = {branch.link, distance};
            }
        };

        if (!nodes.empty()) open(nodes[0]);
        while (count > 0) {
            const Waiting next = stack[--count];
            if (next.distance > limit) continue;
            if (next.link < 0)
                visit(static_cast<std::uint32_t>(~next.link));
            else
                open(nodes[next.link]);
        }
    }

    /// The first is the root.
    std::vector<Node> nodes;
};

} // namespace sheaf
