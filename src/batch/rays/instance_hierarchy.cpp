#include "batch/rays/instance_hierarchy.hpp"

#include "batch/rays/hierarchy.hpp"

namespace sheaf::rays {
namespace {

Box homeAround(const Box& box) {
    const float margin = largest(toVec3(box.high - box.low)) / 4;
    return {box.low - margin, box.high + margin};
}

Box joined(Box box, const Box& other) {
    box.include(other);
    return box;
}

} // namespace

void InstanceHierarchy::set(std::uint32_t slot, int record, const Box& box) {
    if (slot >= leaves_.size()) leaves_.resize(slot + 1);
    Leaf& leaf = leaves_[slot];
    const bool isNew = std::exchange(leaf.record, record) == 0;
    leaf.box = box;
    if (isNew) ++count_;
    if (!isNew && !hasDecayed() && nodes_[leaf.seat.node].home.contains(box)) return markStale(leaf.seat.node);

    ++refilings_;
    if (hasDecayed()) return giveUp();
    if (!isNew) detach(slot);
    insert(slot);
}

void InstanceHierarchy::remove(std::uint32_t slot) {
    if (slot >= leaves_.size() || leaves_[slot].record == 0) return;
    leaves_[slot].record = 0;
    --count_;
    ++refilings_;
    if (hasDecayed()) return giveUp();
    detach(slot);
}

void InstanceHierarchy::attach(int link, Seat seat) {
    nodes_[seat.node].links[seat.lane] = link;
    (link < 0 ? leaves_[~link].seat : nodes_[link].seat) = seat;
}

void InstanceHierarchy::detach(std::uint32_t slot) {
    const Seat seat = leaves_[slot].seat;
    nodes_[seat.node].links[seat.lane] = noLink;
    markStale(seat.node);
}

void InstanceHierarchy::insert(std::uint32_t slot) {
    const Box box = leaves_[slot].box;
    const int leaf = ~static_cast<int>(slot);
    int node = 0;
    for (int level = 1; level < deepestHierarchy; ++level) {
        nodes_[node].box.include(box);
        const ivec4 links = nodes_[node].links;
        // What each lane would add to the area of the nodes: a leaf there needs a new one, and a free lane none.
        std::array<float, 4> costs;
        for (int lane = 0; lane < 4; ++lane) {
            const int link = links[lane];
            const float before = link > 0 ? boxOf(link).area() : 0;
            costs[lane] = link == noLink ? box.area() : joined(boxOf(link), box).area() - before;
        }
        const Seat seat{node, static_cast<int>(std::ranges::min_element(costs) - costs.begin())};
        const int link = links[seat.lane];
        if (link > 0) {
            node = link;
            continue;
        }
        if (link == noLink) {
            attach(leaf, seat);
        } else {
            node = static_cast<int>(nodes_.size());
            nodes_.push_back({.box = joined(boxOf(link), box)});
            attach(node, seat);
            attach(link, {node, 0});
            attach(leaf, {node, 1});
        }
        nodes_[node].home = homeAround(nodes_[node].box);
        return markStale(node);
    }
    giveUp();
}

void InstanceHierarchy::markStale(int node) {
    for (; node >= 0 && !nodes_[node].isStale; node = nodes_[node].seat.node) nodes_[node].isStale = true;
}

void InstanceHierarchy::rebuild() {
    std::vector<Hierarchy::Item> items;
    items.reserve(count_);
    for (std::size_t slot = 0; slot < leaves_.size(); ++slot)
        if (leaves_[slot].record != 0) items.push_back({leaves_[slot].box, static_cast<int>(slot)});
    // Some levels are left for instances that come later.
    Hierarchy built = buildHierarchy(std::move(items), 1, deepestHierarchy - 3);
    if (built.nodes.empty()) built.nodes.emplace_back(count_ > 0 ? ~0 : noLink, noLink, noLink, noLink);

    nodes_.assign(built.nodes.size(), {.isStale = true});
    for (int node = static_cast<int>(nodes_.size()) - 1; node >= 0; --node) {
        for (int lane = 0; lane < 4; ++lane) {
            int link = built.nodes[node][lane];
            if (link == noLink) continue;
            if (link < 0) link = ~built.leaves[~link].x;
            attach(link, {node, lane});
            nodes_[node].box.include(boxOf(link));
        }
        nodes_[node].home = homeAround(nodes_[node].box);
    }
    refilings_ = 0;
    isGivenUp_ = false;
}

void InstanceHierarchy::commit() {
    if (isGivenUp_) rebuild();
    const std::size_t needed = nodes_.size() * nodeEntries;
    if (needed > block_.size() || needed < block_.size() / 4) {
        table_.fit(block_, needed + needed / 2);
        for (Node& node : nodes_) node.isStale = true;
    }
    write(0);
}

void InstanceHierarchy::write(int node) {
    if (!std::exchange(nodes_[node].isStale, false)) return;
    ivec4 links = nodes_[node].links;
    std::array<Box, 4> boxes;
    for (int lane = 0; lane < 4; ++lane) {
        int& link = links[lane];
        if (link == noLink) continue;
        if (link > 0) write(link);
        boxes[lane] = boxOf(link);
        link = link < 0 ? ~leaves_[~link].record : root() + link * nodeEntries;
    }
    nodes_[node].box = writeNode(table_.edit(root() + node * nodeEntries, nodeEntries), boxes, links);
}

} // namespace sheaf::rays
