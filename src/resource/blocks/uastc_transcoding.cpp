#include "resource/blocks/block_encoding.hpp"
#include "resource/blocks/bptc.hpp"
#include "resource/blocks/uastc.hpp"

namespace sheaf::blocks {
namespace {

Bits astcOfOneColor(const Texel& color) {
    // The mark of such a block, and that it says nothing of its neighbours.
    Bits bits{.low = 0xFFFF'FFFF'FFFF'FDFC, .position = 64};
    for (int channel = 0; channel < 4; ++channel) bits.put(widen(color[channel], 8, 16), 16);
    return bits;
}

/// ASTC reads colours whose brightness falls in another way, so such a subset's ends change places.
void makeBrightnessRise(UastcBlock& block, int subset) {
    const UastcMode& mode = *block.mode;
    const glm::ivec4 rise = block.ends[subset][1] - block.ends[subset][0];
    if (mode.channels == 2 || rise.r + rise.g + rise.b >= 0) return;
    int* values = &block.values[2 * mode.channels * subset];
    for (int channel = 0; channel < mode.channels; ++channel) std::swap(values[2 * channel], values[2 * channel + 1]);
    for (int i = 0; i < 16 * mode.planes; ++i)
        if (block.subsetOf[i / mode.planes] == subset) block.indices[i] ^= (1 << mode.weightBits) - 1;
}

} // namespace

void uastcToAstc(const std::byte* from, bool /*isOpaque*/, std::byte* to) {
    UastcBlock block(from);
    if (!block.mode) return astcOfOneColor(block.color).store(to);
    const UastcMode& mode = *block.mode;
    for (int subset = 0; subset < mode.subsets; ++subset) makeBrightnessRise(block, subset);

    Bits weights;
    for (int i = 0; i < 16 * mode.planes; ++i) weights.put(block.indices[i], mode.weightBits);
    Bits bits = weights.mirrored();
    bits.put(mode.astcMode, 11);
    bits.put(mode.subsets - 1, 2);
    // The seed, and two zeros which say that all subsets store their ends in the same way.
    if (mode.subsets > 1) bits.put(block.astcSeed, 12);
    bits.put(4 * (mode.channels - 1), 4);
    putSequence(bits, mode.endRange, std::span(block.values).first(mode.valueCount()));
    if (mode.planes == 2) {
        bits.position = 128 - weights.position - 2;
        bits.put(block.separateChannel, 2);
    }
    bits.store(to);
}

void uastcToBc7(const std::byte* from, bool isOpaque, std::byte* to) {
    const UastcBlock block(from);
    if (!block.mode) return packBc7({.ends = {block.color, block.color}}, isOpaque, to);
    Bc7Plan plan{.mode = block.mode->bc7Mode, .partition = block.bc7Partition};
    const int subsets = bc7Modes[plan.mode].subsets;
    const Partition& partition = partitionOf(subsets, plan.partition);
    // The two formats number the same subsets differently.
    for (int subset = 0; subset < subsets; ++subset)
        for (int end = 0; end < 2; ++end)
            plan.ends[2 * subset + end] = block.ends[block.subsetOf[partition.anchors[subset]]][end];
    for (int i = 0; i < 16; ++i) plan.weights[i] = block.weightAt(i, 0);
    if (block.separateChannel >= 0) {
        plan.separateChannel = block.separateChannel;
        for (int i = 0; i < 16; ++i) plan.separateWeights[i] = block.weightAt(i, 1);
    }
    packBc7(plan, isOpaque, to);
}

} // namespace sheaf::blocks
