#include "geometry/moving_hierarchy.hpp"

namespace sheaf {
namespace {

Box4 homeAround(const Box4& box) {
    const float margin = box.longestSide() / 4;
    return {box.low - margin, box.high + margin};
}

Box4 joinedBoxes(Box4 box, const Box4& other) {
    box.include(other);
    return box;
}

} // namespace

void MovingHierarchy::set(std::uint32_t slot, const Box4& box) {
    if (slot >= leaves_.size()) leaves_.resize(slot + 1);
    Leaf& leaf = leaves_[slot];
    const bool isNew = !std::exchange(leaf.isInUse, true);
    leaf.box = box;
    if (isNew) ++count_;
    if (!isNew && !hasDecayed() && nodes_[leaf.seat.node].home.contains(box)) return markStale(leaf.seat.node);

    ++refilings_;
    if (hasDecayed()) return giveUp();
    if (!isNew) detach(slot);
    insert(slot);
}

void MovingHierarchy::remove(std::uint32_t slot) {
    if (slot >= leaves_.size() || !leaves_[slot].isInUse) return;
    leaves_[slot].isInUse = false;
    --count_;
    ++refilings_;
    if (hasDecayed()) return giveUp();
    detach(slot);
}

void MovingHierarchy::attach(int link, Seat seat) {
    nodes_[seat.node].links[seat.lane] = link;
    (link < 0 ? leaves_[~link].seat : nodes_[link].seat) = seat;
}

void MovingHierarchy::detach(std::uint32_t slot) {
    const Seat seat = leaves_[slot].seat;
    nodes_[seat.node].links[seat.lane] = Hierarchy::noLink;
    markStale(seat.node);
}

void MovingHierarchy::insert(std::uint32_t slot) {
    const Box4 box = leaves_[slot].box;
    const int leaf = ~static_cast<int>(slot);
    int node = 0;
    for (int level = 1; level < Hierarchy::mostLevels; ++level) {
        nodes_[node].box.include(box);
        const glm::ivec4 links = nodes_[node].links;
        // What each lane would add to the area of the nodes: a leaf there needs a new one, and a free lane none.
        std::array<float, 4> costs;
        for (int lane = 0; lane < 4; ++lane) {
            const int link = links[lane];
            const float before = link > 0 ? boxOf(link).area() : 0;
            costs[lane] = link == Hierarchy::noLink ? box.area() : joinedBoxes(boxOf(link), box).area() - before;
        }
        const Seat seat{node, static_cast<int>(std::ranges::min_element(costs) - costs.begin())};
        const int link = links[seat.lane];
        if (link > 0) {
            node = link;
            continue;
        }
        if (link == Hierarchy::noLink) {
            attach(leaf, seat);
        } else {
            node = static_cast<int>(nodes_.size());
            nodes_.push_back({.box = joinedBoxes(boxOf(link), box)});
            attach(node, seat);
            attach(link, {node, 0});
            attach(leaf, {node, 1});
        }
        nodes_[node].home = homeAround(nodes_[node].box);
        return markStale(node);
    }
    giveUp();
}

void MovingHierarchy::markStale(int node) {
    for (; node >= 0 && !nodes_[node].isStale; node = nodes_[node].seat.node) nodes_[node].isStale = true;
}

void MovingHierarchy::rebuild() {
    std::vector<Hierarchy::Item> items;
    items.reserve(count_);
    for (std::size_t slot = 0; slot < leaves_.size(); ++slot)
        if (leaves_[slot].isInUse) items.push_back({leaves_[slot].box, static_cast<int>(slot)});
    // Some levels are left for boxes that come later.
    Hierarchy built = buildHierarchy(std::move(items), 1, Hierarchy::mostLevels - 3);
    if (built.nodes.empty())
        built.nodes.emplace_back(count_ > 0 ? ~0 : Hierarchy::noLink, glm::ivec3(Hierarchy::noLink));

    nodes_.assign(built.nodes.size(), {.isStale = true});
    for (int node = static_cast<int>(nodes_.size()) - 1; node >= 0; --node) {
        for (int lane = 0; lane < 4; ++lane) {
            int link = built.nodes[node][lane];
            if (link == Hierarchy::noLink) continue;
            if (link < 0) link = ~built.leaves[~link].x;
            attach(link, {node, lane});
            nodes_[node].box.include(boxOf(link));
        }
        nodes_[node].home = homeAround(nodes_[node].box);
    }
    refilings_ = 0;
    isGivenUp_ = false;
}

std::size_t MovingHierarchy::settle() {
    if (isGivenUp_) rebuild();
    return nodes_.size();
}

void MovingHierarchy::markAllStale() {
    for (Node& node : nodes_) node.isStale = true;
}

} // namespace sheaf
