#pragma once

#include <sheaf/core/bounds.hpp>

#include <span>
#include <vector>

namespace sheaf {

/// Gives the caps on one plane small numbers, which choose their hatching and which of them shows where they overlap.
/// Caps whose boxes touch get different ones, and a smaller solid a higher one than a large one around it.
class CapRanking {
public:
    struct Item {
        /// As `CapShape::extent`.
        Bounds extent;
        /// Of the solid, which unlike the cap's area stays the same while the plane moves.
        double volume = 0;
        /// The caller's. It also orders solids of one size.
        std::uint64_t key = 0;
        /// From 1 up to below `GpuInstance::capOutlineRank`.
        std::uint32_t rank = 0;
    };

    /// It changes their order.
    void rank(std::span<Item> items);

private:
    /// In each cell of a grid over all the caps, the ones there that have their ranks.
    std::vector<std::vector<const Item*>> cells_;
};

} // namespace sheaf
