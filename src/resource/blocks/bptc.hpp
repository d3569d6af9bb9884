#pragma once

#include "resource/blocks/tile.hpp"

// What BC6H and BC7 share. A block has up to three subsets of texels, and each subset has two colours at its ends.
// A texel's index gives its weight: how far it lies from the first end to the second, in 64ths.
namespace sheaf::blocks {

/// One of the fixed ways to divide a block.
struct Partition {
    /// The subset of each texel, as a digit.
    const char* digits;
    /// For each subset, the texel whose index has no highest bit, since that is known to be 0.
    std::array<int, 3> anchors;

    [[nodiscard]] int subsetOf(int texel) const { return digits[texel] - '0'; }
    [[nodiscard]] bool isAnchor(int texel) const { return anchors[subsetOf(texel)] == texel; }
};

[[nodiscard]] const Partition& partitionOf(int subsets, int number);

/// For indices of 2 to 4 bits, whose weights are spread evenly.
constexpr int weightOf(int index, int indexBits) {
    if (indexBits == 2) return (64 * index + 1) / 3;
    return indexBits == 3 ? (64 * index + 3) / 7 : (64 * index + 7) / 15;
}

/// The index whose weight is the nearest.
constexpr int indexOf(int weight, int indexBits) {
    return (weight * ((1 << indexBits) - 1) + 32) / 64;
}

template <class Value>
Value interpolate(const Value& first, const Value& second, int weight) {
    return ((64 - weight) * first + weight * second + 32) >> 6;
}

[[nodiscard]] std::array<int, 16> takeWeights(Bits& bits, int indexBits, const Partition& partition);

/// The widths of the fields of a BC7 block, in their order.
struct Bc7Mode {
    /// Ends may have one more bit, below the others, that all their channels share.
    enum class LowBit { None, EachEnd, EachSubset };

    int subsets, partitionBits, rotationBits, swapBits, colorBits, alphaBits;
    LowBit lowBit;
    int indexBits, secondIndexBits;
};

constexpr std::array<Bc7Mode, 8> bc7Modes{{{3, 4, 0, 0, 4, 0, Bc7Mode::LowBit::EachEnd, 3, 0},
                                           {2, 6, 0, 0, 6, 0, Bc7Mode::LowBit::EachSubset, 3, 0},
                                           {3, 6, 0, 0, 5, 0, Bc7Mode::LowBit::None, 2, 0},
                                           {2, 6, 0, 0, 7, 0, Bc7Mode::LowBit::EachEnd, 2, 0},
                                           {1, 0, 2, 1, 5, 6, Bc7Mode::LowBit::None, 2, 3},
                                           {1, 0, 2, 0, 7, 8, Bc7Mode::LowBit::None, 2, 2},
                                           {1, 0, 0, 0, 7, 7, Bc7Mode::LowBit::EachEnd, 4, 0},
                                           {2, 6, 0, 0, 5, 5, Bc7Mode::LowBit::EachEnd, 2, 0}}};

/// What a BC7 block should say, at full precision.
struct Bc7Plan {
    /// Any but 0 and 4.
    int mode = 6;
    int partition = 0;
    /// Two for each subset.
    std::array<glm::ivec4, 6> ends{};
    std::array<int, 16> weights{};
    /// In mode 5, one channel has weights of its own.
    int separateChannel = 3;
    std::array<int, 16> separateWeights{};
};

/// Writes the block that comes nearest to `plan`. Where `isOpaque`, its alpha may be anything.
void packBc7(Bc7Plan plan, bool isOpaque, std::byte* block);

} // namespace sheaf::blocks
