#include "resource/blocks/block_decoding.hpp"
#include "resource/blocks/bptc.hpp"

#include <bit>

namespace sheaf::blocks {
namespace {

std::array<glm::ivec4, 6> takeBc7Ends(Bits& bits, const Bc7Mode& mode) {
    const int count = 2 * mode.subsets;
    glm::ivec4 widths(glm::ivec3(mode.colorBits), mode.alphaBits);
    std::array<glm::ivec4, 6> ends{};
    for (int channel = 0; channel < 4; ++channel)
        for (int end = 0; end < count; ++end) ends[end][channel] = bits.take(widths[channel]);

    if (mode.lowBit != Bc7Mode::LowBit::None) {
        widths += 1;
        for (int end = 0, lowBit = 0; end < count; ++end) {
            if (mode.lowBit == Bc7Mode::LowBit::EachEnd || end % 2 == 0) lowBit = bits.take(1);
            ends[end] = ends[end] * 2 + lowBit;
        }
    }
    for (int end = 0; end < count; ++end) {
        for (int channel = 0; channel < 3; ++channel) ends[end][channel] = widen(ends[end][channel], widths[channel]);
        ends[end].a = mode.alphaBits > 0 ? widen(ends[end].a, widths.a) : 255;
    }
    return ends;
}

} // namespace

Tile decodeBc7(const std::byte* block) {
    Bits bits = Bits::load(block);
    // The mode is the number of zeros before the first one. A block with no mode is clear black.
    const int number = std::countr_zero(bits.low);
    if (number >= std::ssize(bc7Modes)) return {};
    bits.take(number + 1);
    const Bc7Mode& mode = bc7Modes[number];
    const Partition& partition = partitionOf(mode.subsets, bits.take(mode.partitionBits));
    const int rotation = bits.take(mode.rotationBits);
    const bool swapsIndices = bits.take(mode.swapBits) != 0;
    const std::array<glm::ivec4, 6> ends = takeBc7Ends(bits, mode);

    std::array<int, 16> colorWeights = takeWeights(bits, mode.indexBits, partition);
    std::array<int, 16> alphaWeights =
        mode.secondIndexBits > 0 ? takeWeights(bits, mode.secondIndexBits, partition) : colorWeights;
    if (swapsIndices) std::swap(colorWeights, alphaWeights);

    Tile tile;
    for (int i = 0; i < 16; ++i) {
        const glm::ivec4* pair = &ends[2 * partition.subsetOf(i)];
        tile[i] = {interpolate(glm::ivec3(pair[0]), glm::ivec3(pair[1]), colorWeights[i]),
                   interpolate(pair[0].a, pair[1].a, alphaWeights[i])};
        if (rotation > 0) std::swap(tile[i].a, tile[i][rotation - 1]);
    }
    return tile;
}

} // namespace sheaf::blocks
