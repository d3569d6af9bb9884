// An ASTC block holds its mode and the ends from the lowest bit up, and a grid of weights from the highest bit down.
#include "resource/blocks/astc.hpp"

#include "resource/blocks/block_decoding.hpp"

#include <algorithm>

namespace sheaf::blocks {
namespace {

constexpr int mostAstcWeights = 64, mostAstcEndValues = 18;

struct WeightGrid {
    glm::ivec2 size{0};
    /// With two, one channel has weights of its own.
    int planes = 1;
    NumberRange range;

    [[nodiscard]] int count() const { return size.x * size.y * planes; }
    [[nodiscard]] int bits() const { return range.sequenceBits(count()); }
};

/// From the first 11 bits of a block. Its size is zero if they are reserved.
WeightGrid weightGridOf(int mode) {
    const int a = bitsOf(mode, 5, 2), b = bitsOf(mode, 7, 2);
    int precision = bitsOf(mode, 0, 2), flags = bitsOf(mode, 9, 2);
    glm::ivec2 size(0);
    if (precision != 0) {
        const glm::ivec2 last = b < 2 ? glm::ivec2(a + 2, b + 6) : glm::ivec2(b, a + 2);
        size = std::array<glm::ivec2, 4>{{{b + 4, a + 2}, {b + 8, a + 2}, {a + 2, b + 8}, last}}[bitsOf(mode, 2, 2)];
    } else {
        precision = bitsOf(mode, 2, 2);
        if (precision == 0) return {};
        const glm::ivec2 last = std::array<glm::ivec2, 4>{{{6, 10}, {10, 6}, {0, 0}, {0, 0}}}[a];
        size = std::array<glm::ivec2, 4>{{{12, a + 2}, {a + 2, 12}, {a + 6, flags + 6}, last}}[b];
        if (b == 2) flags = 0;
    }
    return {size, 1 + bitsOf(flags, 1), numberRanges[2 * precision + bitsOf(mode, 4) - 2 + 6 * bitsOf(flags, 0)]};
}

class AstcBlock {
public:
    AstcBlock(const Bits& bits, glm::ivec2 size) : bits_(bits), size_(size), grid_(weightGridOf(bits_.take(11))) {}

    /// False if the block breaks a rule.
    [[nodiscard]] bool decode(Texel* texels) {
        subsets_ = bits_.take(2) + 1;
        if (grid_.size.x == 0 || grid_.size.x > size_.x || grid_.size.y > size_.y) return false;
        if (grid_.count() > mostAstcWeights || grid_.bits() < 24 || grid_.bits() > 96) return false;
        if (grid_.planes == 2 && subsets_ == 4) return false;

        const AstcPartition partition(bits_.take(subsets_ > 1 ? 10 : 0), subsets_, size_.x * size_.y);
        usedFromTop_ = grid_.bits();
        const std::array<int, 4> endModes = takeEndModes();
        const int separateChannel = grid_.planes == 2 ? takeFromTop(2) : -1;
        if (!takeEnds(endModes)) return false;
        takeGrid();

        for (int y = 0; y < size_.y; ++y)
            for (int x = 0; x < size_.x; ++x)
                *texels++ = mixEnds(ends_[partition.subsetAt(x, y)], weightAt({x, y}, 0), separateChannel,
                                    separateChannel >= 0 ? weightAt({x, y}, 1) : 0);
        return true;
    }

private:
    /// Some fields lie just below the weights.
    int takeFromTop(int count) {
        usedFromTop_ += count;
        return bits_.at(128 - usedFromTop_, count);
    }

    /// The subsets share one mode, or each has its own, from two neighbouring classes of four.
    std::array<int, 4> takeEndModes() {
        const int selector = subsets_ > 1 ? bits_.take(2) : 0;
        int fields = bits_.take(4);
        std::array modes{fields, fields, fields, fields};
        if (selector == 0) return modes;
        fields |= takeFromTop(3 * subsets_ - 4) << 4;
        for (int subset = 0; subset < subsets_; ++subset)
            modes[subset] = 4 * (selector - 1 + bitsOf(fields, subset)) + bitsOf(fields, subsets_ + 2 * subset, 2);
        return modes;
    }

    /// Their values have the largest range that fits the bits which are left.
    bool takeEnds(const std::array<int, 4>& modes) {
        int count = 0;
        for (int subset = 0; subset < subsets_; ++subset) count += valueCountOf(modes[subset]);
        const int room = 128 - usedFromTop_ - bits_.position;
        constexpr int rangeOfSix = 4;
        int rangeIndex = std::ssize(numberRanges) - 1;
        while (rangeIndex >= rangeOfSix && numberRanges[rangeIndex].sequenceBits(count) > room) --rangeIndex;
        if (count > mostAstcEndValues || rangeIndex < rangeOfSix) return false;

        std::array<int, mostAstcEndValues> storage{};
        std::span values(storage.data(), std::size_t(count));
        takeSequence(bits_, numberRanges[rangeIndex], values);
        for (int& value : values) value = unquantizeEnd(value, numberRanges[rangeIndex]);
        for (int subset = 0; subset < subsets_; ++subset) {
            ends_[subset] = endsOf(modes[subset], values).value_or(EndPair{errorColor, errorColor});
            values = values.subspan(valueCountOf(modes[subset]));
        }
        return true;
    }

    void takeGrid() {
        Bits fromTop = bits_.mirrored();
        const std::span weights(weights_.data(), std::size_t(grid_.count()));
        takeSequence(fromTop, grid_.range, weights);
        for (int& weight : weights) weight = unquantizeWeight(weight, grid_.range);
    }

    /// The grid may be coarser than the block, and is read bilinearly, in sixteenths.
    [[nodiscard]] int weightAt(glm::ivec2 texel, int plane) const {
        const glm::ivec2 place = (texelStep_ * texel * (grid_.size - 1) + 32) >> 6;
        const glm::ivec2 corner = place >> 4, share = place & 15, next = glm::min(corner + 1, grid_.size - 1);
        const auto at = [&](int x, int y) { return weights_[(y * grid_.size.x + x) * grid_.planes + plane]; };
        const int both = (share.x * share.y + 8) >> 4;
        const int sum = at(corner.x, corner.y) * (16 - share.x - share.y + both) + at(next.x, next.y) * both +
                        at(next.x, corner.y) * (share.x - both) + at(corner.x, next.y) * (share.y - both);
        return (sum + 8) >> 4;
    }

    Bits bits_;
    glm::ivec2 size_;
    /// In 1024ths of the block.
    glm::ivec2 texelStep_ = (1024 + size_ / 2) / (size_ - 1);
    WeightGrid grid_;
    int subsets_ = 1, usedFromTop_ = 0;
    std::array<EndPair, 4> ends_{};
    std::array<int, mostAstcWeights> weights_{};
};

} // namespace

std::array<Texel, largestAstcSide * largestAstcSide> decodeAstc(const std::byte* block, glm::ivec2 size) {
    std::array<Texel, largestAstcSide * largestAstcSide> texels;
    const Bits bits = Bits::load(block);
    // A block of one colour, with 16 bits to a channel.
    if (bits.at(0, 10) == 0x1FC)
        texels.fill({bits.at(72, 8), bits.at(88, 8), bits.at(104, 8), bits.at(120, 8)});
    else if (!AstcBlock(bits, size).decode(texels.data()))
        texels.fill(errorColor);
    return texels;
}

} // namespace sheaf::blocks
