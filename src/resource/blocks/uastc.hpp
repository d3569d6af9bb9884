#pragma once

#include "resource/blocks/astc.hpp"

namespace sheaf::blocks {

/// One of the 18 layouts of a UASTC block that has more than one colour.
struct UastcMode {
    /// The first bits of the block.
    int code, codeBits;
    /// Those that follow are of use only to other transcoders.
    int hintBits;
    /// 2 is grey and alpha.
    int channels;
    int subsets, planes;
    NumberRange endRange;
    int weightBits;
    /// The first 11 bits of the same block in ASTC, and the mode that comes nearest in BC7.
    int astcMode, bc7Mode;

    [[nodiscard]] int valueCount() const { return 2 * channels * subsets; }
};

/// The fields of a UASTC block.
struct UastcBlock {
    explicit UastcBlock(const std::byte* block);

    /// Null if all texels have `color`.
    const UastcMode* mode = nullptr;
    Texel color = errorColor;

    /// The same division into subsets, as each format names it.
    int astcSeed = 0, bc7Partition = 0;
    std::array<std::uint8_t, 16> subsetOf{};
    /// The channel that the second plane of weights is for, or -1.
    int separateChannel = -1;

    /// As stored: by subset, then channel, then end.
    std::array<int, 18> values{};
    std::array<EndPair, 3> ends{};
    /// As stored: by texel, then plane.
    std::array<int, 32> indices{};

    /// From 0 to 64.
    [[nodiscard]] int weightAt(int texel, int plane) const {
        return unquantizeWeight(indices[texel * mode->planes + plane], {mode->weightBits});
    }
};

} // namespace sheaf::blocks
