#pragma once

#include "batch/instances/plane_set.hpp"
#include "core/prefetch.hpp"

#include <array>
#include <functional>
#include <random>
#include <span>
#include <vector>

namespace sheaf {

/// Sorts the instances' bounding spheres by place and size, so that a cull skips most of them. A sphere is X, Y, Z and
/// radius.
///
/// It is a k-d tree that is never rebuilt. A sphere may move within its leaf's box for free. One that leaves the box,
/// or is new, is loose: every cull tests it, until it has rested for a frame and is filed. Each frame files only so
/// many.
class InstanceTree {
public:
    static constexpr std::uint32_t leafSize = 64;
    using SphereOf = std::function<Float4(std::uint32_t)>;

    struct Box {
        /// The last lanes hold the radii: from 0 to the largest.
        Float4 low, high;
    };
    /// Up to `leafSize` spheres that a cull must test: a leaf's, or with no `box` some loose ones.
    struct Candidates {
        std::span<const std::uint32_t> members;
        const Box* box = nullptr;
        bool isWhollyInside = false;
        /// For the caller to sort by.
        float depth = 0;
    };

    void add(std::uint32_t member);
    void remove(std::uint32_t member);
    void move(std::uint32_t member, const Float4& sphere) {
        prefetch(&places_[member]);
        movedMembers_[moveCount_] = member;
        movedSpheres_[moveCount_] = sphere;
        if (++moveCount_ == movedMembers_.size()) takeInMoves();
    }
    /// Moves wait, so that their cache misses overlap. Call this before `find`.
    void takeInMoves();

    /// Files the loose spheres that have rested since the last call. Call it once a frame.
    void fileSome(const SphereOf& sphereOf);
    void fileAll(const SphereOf& sphereOf);

    /// Finds what may be inside the planes. The candidates last until the tree changes.
    void find(const PlaneSet& planes, std::vector<Candidates>& found) const;

private:
    /// Where a member is listed: in a leaf, or among the loose ones.
    struct Place {
        std::uint32_t node = 0; ///< 0 while it is loose.
        std::uint32_t position : 31 = 0;
        /// Set while it is watched, until it moves.
        std::uint32_t isResting : 1 = 0;
    };
    /// Node 0 stands for none.
    struct alignas(64) Node {
        [[nodiscard]] bool isLeaf() const { return children[0] == 0; }

        Box box{};
        std::uint32_t parent = 0;
        std::array<std::uint32_t, 2> children{};
        /// Spheres whose coordinate on this axis is above `split` go to the second child.
        int axis = 0;
        float split = 0;
        /// For a leaf: its entry in `leaves_`, and how much of that is used. Other nodes have a `count` of 0.
        std::uint32_t leaf = 0, count = 0;
    };

    void unlist(std::uint32_t member);
    void file(std::uint32_t member, const SphereOf& sphereOf);
    void addToLeaf(std::uint32_t node, std::uint32_t member, const Box& box);
    void split(std::uint32_t node, const SphereOf& sphereOf);
    std::uint32_t makeLeaf(std::uint32_t parent);
    void dropLeaf(std::uint32_t node);
    /// The parent's link to it, or the root.
    [[nodiscard]] std::uint32_t& linkTo(std::uint32_t node);

    std::vector<Place> places_;
    std::vector<Node> nodes_{1};
    std::vector<std::array<std::uint32_t, leafSize>> leaves_;
    std::vector<std::uint32_t> freeNodes_, freeLeaves_, loose_;
    std::uint32_t root_ = 0;
    std::array<std::uint32_t, 32> movedMembers_{};
    std::array<Float4, 32> movedSpheres_{};
    std::size_t moveCount_ = 0;
    /// The loose spheres that the next frame files, unless they move.
    std::vector<std::uint32_t> watched_;
    /// Filing in random order keeps the tree balanced.
    std::minstd_rand random_;
};

} // namespace sheaf
