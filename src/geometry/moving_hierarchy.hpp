#pragma once

#include "geometry/hierarchy.hpp"

#include <array>
#include <utility>

namespace sheaf {

/// A hierarchy over boxes that come, move and go. One that moves a little stretches the boxes above it, and one that
/// leaves its neighbours is filed anew. When many have been, the whole is built again.
class MovingHierarchy {
public:
    /// Adds or moves the box of a slot.
    void set(std::uint32_t slot, const Box4& box);
    /// It need not be there.
    void remove(std::uint32_t slot);

    /// Builds it again if that is due, and returns how many nodes it has. Call it between changes and `refit`.
    std::size_t settle();
    /// Has the next `refit` visit every node.
    void markAllStale();
    /// Calls `write(node, boxes, links)` for each node that has changed. The links are as in `Hierarchy`, with slots
    /// for leaves, and node 0 is the root.
    template <class Write>
    void refit(const Write& write, int node = 0) {
        if (!std::exchange(nodes_[node].isStale, false)) return;
        const glm::ivec4 links = nodes_[node].links;
        std::array<Box4, 4> boxes;
        Box4 all;
        for (int lane = 0; lane < 4; ++lane) {
            if (links[lane] == Hierarchy::noLink) continue;
            if (links[lane] > 0) refit(write, links[lane]);
            boxes[lane] = boxOf(links[lane]);
            all.include(boxes[lane]);
        }
        nodes_[node].box = all;
        write(node, boxes, links);
    }

    /// As of the last `refit`.
    [[nodiscard]] const Box4& box() const { return nodes_[0].box; }

private:
    /// A lane of a node.
    struct Seat {
        int node = -1, lane = 0;
    };
    struct Node {
        glm::ivec4 links{Hierarchy::noLink};
        Seat seat;
        Box4 box;
        /// How far its own leaves may move.
        Box4 home;
        bool isStale = false;
    };
    struct Leaf {
        Box4 box;
        bool isInUse = false;
        Seat seat;
    };

    [[nodiscard]] const Box4& boxOf(int link) const { return link < 0 ? leaves_[~link].box : nodes_[link].box; }
    [[nodiscard]] bool hasDecayed() const { return isGivenUp_ || refilings_ > count_ / 4; }
    /// Leaves the nodes as they are, for `settle` to build anew.
    void giveUp() { isGivenUp_ = true; }
    void attach(int link, Seat seat);
    void detach(std::uint32_t slot);
    void insert(std::uint32_t slot);
    /// Marks a node and all above it.
    void markStale(int node);
    void rebuild();

    std::vector<Node> nodes_{Node{.isStale = true}};
    std::vector<Leaf> leaves_;
    std::size_t count_ = 0, refilings_ = 0;
    bool isGivenUp_ = false;
};

} // namespace sheaf
