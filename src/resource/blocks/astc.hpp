#pragma once

#include "resource/blocks/tile.hpp"

#include <optional>
#include <span>

// What ASTC and its subset UASTC share. As in BC7, texels lie between the two ends of their subset, by a weight in
// 64ths.
namespace sheaf::blocks {

/// The numbers below `radix << bits`: some low bits, and above them a digit in base 3 or 5, or none.
struct NumberRange {
    int bits = 0, radix = 1;

    /// What a sequence of `count` numbers takes. Five digits of base 3 share 8 bits, and three of base 5 share 7.
    [[nodiscard]] constexpr int sequenceBits(int count) const {
        return count * bits + (radix == 3 ? (8 * count + 4) / 5 : radix == 5 ? (7 * count + 2) / 3 : 0);
    }
    /// How many digits are stored together.
    [[nodiscard]] constexpr int groupSize() const { return radix == 3 ? 5 : 3; }
};

/// From 2 values up to 256.
constexpr std::array<NumberRange, 21> numberRanges{{{1, 1}, {0, 3}, {2, 1}, {0, 5}, {1, 3}, {3, 1}, {1, 5},
                                                    {2, 3}, {4, 1}, {2, 5}, {3, 3}, {5, 1}, {3, 5}, {4, 3},
                                                    {6, 1}, {4, 5}, {5, 3}, {7, 1}, {5, 5}, {6, 3}, {8, 1}}};

void takeSequence(Bits& bits, NumberRange range, std::span<int> numbers);
void putSequence(Bits& bits, NumberRange range, std::span<const int> numbers);

/// From 0 to 255.
[[nodiscard]] int unquantizeEnd(int number, NumberRange range);
/// From 0 to 64.
[[nodiscard]] int unquantizeWeight(int number, NumberRange range);

/// The subset of each texel comes from a hash of the block's `seed`.
class AstcPartition {
public:
    AstcPartition(int seed, int subsets, int texelCount);

    [[nodiscard]] int subsetAt(int x, int y) const;

private:
    /// Each subset has a sawtooth across the block, and the highest one wins.
    struct Sawtooth {
        int perColumn = 0, perRow = 0, start = 0;
    };

    int subsets_;
    std::array<Sawtooth, 4> teeth_;
};

using EndPair = std::array<glm::ivec4, 2>;

/// How many values a way of storing the two ends of a subset has.
constexpr int valueCountOf(int endMode) {
    return 2 * (endMode / 4 + 1);
}

/// Nothing for the modes of the high dynamic range profile.
[[nodiscard]] std::optional<EndPair> endsOf(int endMode, std::span<const int> values);

/// `separateChannel` takes `separateWeight`. It is -1 if there is none.
inline Texel mixEnds(const EndPair& ends, int weight, int separateChannel, int separateWeight) {
    glm::ivec4 weights(weight);
    if (separateChannel >= 0) weights[separateChannel] = separateWeight;
    // The ends are mixed in 16 bits.
    return (257 * (ends[0] * (64 - weights) + ends[1] * weights) + 32) >> 14;
}

} // namespace sheaf::blocks
