#include "batch/instances/instance_tree.hpp"

#include <limits>
#include <utility>

namespace sheaf {
namespace {

constexpr float huge = std::numeric_limits<float>::max();
constexpr InstanceTree::Box noBox{{huge, huge, huge, 0}, {-huge, -huge, -huge, 0}};
/// Of the loose spheres, in one frame.
constexpr std::size_t fewestWatched = 64, mostWatched = 4096;

/// With room to move by its radius, and to grow a little.
InstanceTree::Box boxAround(const Float4& sphere) {
    const Float4 reach = Float4{2, 2, 2, 0.25f} * sphere[3];
    return {(sphere - reach) * Float4{1, 1, 1, 0}, sphere + reach};
}

InstanceTree::Box join(const InstanceTree::Box& a, const InstanceTree::Box& b) {
    return {min4(a.low, b.low), max4(a.high, b.high)};
}

bool holds(const InstanceTree::Box& box, const Float4& sphere) {
    const Float4 reach{sphere[3], sphere[3], sphere[3], 0};
    return least4(min4(sphere - reach - box.low, box.high - sphere - reach)) >= 0;
}

/// The size is a fourth axis, so that a large sphere does not blow up the box of small ones.
Float4 coordinatesOf(const Float4& sphere) {
    return sphere * Float4{1, 1, 1, 8};
}

/// The index of an item that was given back, or else of a new one.
std::uint32_t takeFree(std::vector<std::uint32_t>& free, auto& items) {
    if (free.empty()) {
        items.emplace_back();
        return static_cast<std::uint32_t>(items.size() - 1);
    }
    const std::uint32_t index = free.back();
    free.pop_back();
    return index;
}

} // namespace

void InstanceTree::add(std::uint32_t member) {
    if (member >= places_.size()) places_.resize(member + 1);
    places_[member] = {.position = static_cast<std::uint32_t>(loose_.size()) & INT32_MAX};
    loose_.push_back(member);
}

void InstanceTree::remove(std::uint32_t member) {
    if (moveCount_ > 0) takeInMoves();
    unlist(member);
}

void InstanceTree::unlist(std::uint32_t member) {
    const Place place = places_[member];
    Node& node = nodes_[place.node];
    const std::span<std::uint32_t> members =
        place.node == 0 ? std::span(loose_) : std::span(leaves_[node.leaf].data(), node.count);
    // The last of its list takes its position.
    members[place.position] = members.back();
    places_[members.back()].position = place.position;
    places_[member] = {};
    if (place.node == 0)
        loose_.pop_back();
    else if (--node.count == 0)
        dropLeaf(place.node);
}

void InstanceTree::takeInMoves() {
    const std::size_t count = std::exchange(moveCount_, 0);
    for (std::size_t i = 0; i < count; ++i) prefetch(&nodes_[places_[movedMembers_[i]].node]);
    for (std::size_t i = 0; i < count; ++i) {
        Place& place = places_[movedMembers_[i]];
        place.isResting = false;
        if (place.node == 0 || holds(nodes_[place.node].box, movedSpheres_[i])) continue;
        unlist(movedMembers_[i]);
        add(movedMembers_[i]);
    }
}

void InstanceTree::fileSome(const SphereOf& sphereOf) {
    takeInMoves();
    const std::size_t before = loose_.size();
    for (const std::uint32_t member : watched_)
        if (places_[member].isResting) file(member, sphereOf);
    watched_.clear();
    // A few are found sooner by testing them all.
    if (loose_.size() < leafSize) return;
    // While everything moves, little time goes into watching it.
    watched_.resize(std::clamp(4 * (before - loose_.size()), fewestWatched, mostWatched));
    for (std::uint32_t& member : watched_) {
        member = loose_[random_() % loose_.size()];
        places_[member].isResting = true;
    }
}

void InstanceTree::fileAll(const SphereOf& sphereOf) {
    takeInMoves();
    if (loose_.size() < leafSize) return;
    std::vector<std::uint32_t> members = loose_;
    std::ranges::shuffle(members, random_);
    for (const std::uint32_t member : members) file(member, sphereOf);
}

void InstanceTree::file(std::uint32_t member, const SphereOf& sphereOf) {
    // What is nowhere, or too far out to measure a box around, stays loose.
    const Float4 sphere = sphereOf(member);
    if (sphere[3] < 0 || !(dot4(sphere, sphere) < huge)) return;
    const Float4 coordinates = coordinatesOf(sphere);
    const Box box = boxAround(sphere);
    if (root_ == 0) root_ = makeLeaf(0);

    std::uint32_t index = root_;
    while (true) {
        if (nodes_[index].count == leafSize) split(index, sphereOf);
        Node& node = nodes_[index];
        if (node.isLeaf()) break;
        node.box = join(node.box, box);
        const float coordinate = coordinates[node.axis];
        // Equal spheres go either way, so that any number of them can be filed.
        const bool goesHigh = coordinate == node.split ? random_() % 2 != 0 : coordinate > node.split;
        index = node.children[goesHigh ? 1 : 0];
    }
    unlist(member);
    addToLeaf(index, member, box);
}

void InstanceTree::addToLeaf(std::uint32_t node, std::uint32_t member, const Box& box) {
    Node& leaf = nodes_[node];
    leaf.box = join(leaf.box, box);
    places_[member] = {node, leaf.count & INT32_MAX};
    leaves_[leaf.leaf][leaf.count++] = member;
}

void InstanceTree::split(std::uint32_t node, const SphereOf& sphereOf) {
    std::array<std::pair<Float4, std::uint32_t>, leafSize> spheres;
    Float4 low{huge, huge, huge, huge}, high = -low;
    for (std::uint32_t i = 0; i < leafSize; ++i) {
        const std::uint32_t member = leaves_[nodes_[node].leaf][i];
        spheres[i] = {sphereOf(member), member};
        low = min4(low, coordinatesOf(spheres[i].first));
        high = max4(high, coordinatesOf(spheres[i].first));
    }
    // Halved along the axis on which the spheres are spread widest.
    int axis = 0;
    for (int other = 1; other < 4; ++other)
        if (high[other] - low[other] > high[axis] - low[axis]) axis = other;
    const auto coordinate = [&](const auto& entry) { return coordinatesOf(entry.first)[axis]; };
    std::ranges::nth_element(spheres, spheres.begin() + leafSize / 2, {}, coordinate);

    const std::array children{makeLeaf(node), makeLeaf(node)};
    for (std::uint32_t i = 0; i < leafSize; ++i)
        addToLeaf(children[2 * i / leafSize], spheres[i].second, boxAround(spheres[i].first));
    freeLeaves_.push_back(nodes_[node].leaf);
    nodes_[node] = {.box = nodes_[node].box,
                    .parent = nodes_[node].parent,
                    .children = children,
                    .axis = axis,
                    .split = coordinate(spheres[leafSize / 2])};
    // The new boxes have fresh room around spheres that may have moved.
    const Box both = join(nodes_[children[0]].box, nodes_[children[1]].box);
    for (std::uint32_t above = node; above != 0; above = nodes_[above].parent)
        nodes_[above].box = join(nodes_[above].box, both);
}

std::uint32_t InstanceTree::makeLeaf(std::uint32_t parent) {
    const std::uint32_t leaf = takeFree(freeLeaves_, leaves_), node = takeFree(freeNodes_, nodes_);
    nodes_[node] = {.box = noBox, .parent = parent, .leaf = leaf};
    return node;
}

std::uint32_t& InstanceTree::linkTo(std::uint32_t node) {
    std::array<std::uint32_t, 2>& siblings = nodes_[nodes_[node].parent].children;
    return node == root_ ? root_ : siblings[siblings[1] == node];
}

// Its sibling takes the parent's place.
void InstanceTree::dropLeaf(std::uint32_t node) {
    const std::uint32_t parent = nodes_[node].parent;
    freeLeaves_.push_back(nodes_[node].leaf);
    freeNodes_.push_back(node);
    linkTo(node) = 0;
    if (parent == 0) return;
    // The link to the leaf is 0 by now.
    const std::uint32_t sibling = std::ranges::max(nodes_[parent].children);
    linkTo(parent) = sibling;
    nodes_[sibling].parent = nodes_[parent].parent;
    freeNodes_.push_back(parent);
    for (std::uint32_t above = nodes_[sibling].parent; above != 0; above = nodes_[above].parent)
        nodes_[above].box = join(nodes_[nodes_[above].children[0]].box, nodes_[nodes_[above].children[1]].box);
}

void InstanceTree::find(const PlaneSet& planes, std::vector<Candidates>& found) const {
    found.clear();
    for (std::size_t first = 0; first < loose_.size(); first += leafSize)
        found.push_back({std::span(loose_).subspan(first, std::min<std::size_t>(leafSize, loose_.size() - first))});

    // It walks without a stack, so any depth is safe.
    for (std::uint32_t index = root_; index != 0;) {
        const Node& node = nodes_[index];
        const auto [some, all] =
            planes.margins((node.box.low + node.box.high) * 0.5f, (node.box.high - node.box.low) * 0.5f);
        if (some >= 0 && !node.isLeaf()) {
            index = node.children[0];
            continue;
        }
        if (some >= 0 && node.count > 0) found.push_back({{leaves_[node.leaf].data(), node.count}, &node.box, all > 0});
        // Up to the first node that has a sibling after it, and on to that.
        while (index != root_ && nodes_[nodes_[index].parent].children[1] == index) index = nodes_[index].parent;
        index = index == root_ ? 0 : nodes_[nodes_[index].parent].children[1];
    }
}

} // namespace sheaf
