#pragma once

#include "batch/rays/ray_table.hpp"

namespace sheaf::rays {

/// The hierarchy over a scene's instances. One that moves a little stretches the boxes above it, and one that leaves
/// its neighbours is filed anew. When many have been, the whole is built again.
class InstanceHierarchy {
public:
    explicit InstanceHierarchy(RayTable& table) : table_(table) {}

    /// Adds or moves the instance whose record is at `record`.
    void set(std::uint32_t slot, int record, const Box& box);
    /// It need not be there.
    void remove(std::uint32_t slot);
    /// Brings the table up to date.
    void commit();

    /// These are as of the last commit.
    [[nodiscard]] int root() const { return block_.first(); }
    [[nodiscard]] const Box& box() const { return nodes_[0].box; }

private:
    /// A lane of a node.
    struct Seat {
        int node = -1, lane = 0;
    };
    struct Node {
        /// As in `Hierarchy`, with slots for leaves.
        ivec4 links{noLink};
        Seat seat;
        Box box;
        /// How far its own instances may move.
        Box home;
        bool isStale = false;
    };
    struct Leaf {
        Box box;
        /// 0 for a slot that is not in the hierarchy.
        int record = 0;
        Seat seat;
    };

    [[nodiscard]] const Box& boxOf(int link) const { return link < 0 ? leaves_[~link].box : nodes_[link].box; }
    [[nodiscard]] bool hasDecayed() const { return isGivenUp_ || refilings_ > count_ / 4; }
    /// Leaves the nodes as they are, for the next commit to build anew.
    void giveUp() { isGivenUp_ = true; }
    void attach(int link, Seat seat);
    void detach(std::uint32_t slot);
    void insert(std::uint32_t slot);
    /// Marks a node and all above it.
    void markStale(int node);
    void rebuild();
    /// Writes the stale nodes from `node` down.
    void write(int node);

    RayTable& table_;
    RayTable::Block block_;
    std::vector<Node> nodes_{Node{.isStale = true}};
    std::vector<Leaf> leaves_;
    std::size_t count_ = 0, refilings_ = 0;
    bool isGivenUp_ = false;
};

} // namespace sheaf::rays
