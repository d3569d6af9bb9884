#include "resource/blocks/bptc.hpp"

#include <algorithm>

namespace sheaf::blocks {
namespace {

/// An end as a mode stores it.
struct StoredEnd {
    glm::ivec4 channels{0};
    int lowBit = 0;
    int error = 0;
};

StoredEnd storeEnd(const glm::ivec4& end, const Bc7Mode& mode, int lowBit, bool isOpaque) {
    const int extra = mode.lowBit == Bc7Mode::LowBit::None ? 0 : 1;
    StoredEnd stored{.lowBit = lowBit};
    for (int channel = 0; channel < (mode.alphaBits > 0 ? 4 : 3); ++channel) {
        const int bits = channel < 3 ? mode.colorBits : mode.alphaBits, wholeBits = bits + extra;
        const int scaled = end[channel] * ((1 << wholeBits) - 1) - 255 * lowBit;
        const int rounded = (2 * scaled + (255 << extra)) / 510 >> extra;
        stored.channels[channel] = std::clamp(rounded, 0, (1 << bits) - 1);

        const int miss = widen(stored.channels[channel] << extra | lowBit, wholeBits) - end[channel];
        // What is wholly solid or wholly clear must stay so.
        const int alphaImportance = isOpaque ? 0 : end.a % 255 == 0 ? 64 : 1;
        stored.error += miss * miss * (channel < 3 ? 1 : alphaImportance);
    }
    return stored;
}

/// The two ends of a subset, with the low bits that suit them best.
std::array<StoredEnd, 2> storePair(const glm::ivec4* ends, const Bc7Mode& mode, bool isOpaque) {
    std::array best{storeEnd(ends[0], mode, 0, isOpaque), storeEnd(ends[1], mode, 0, isOpaque)};
    if (mode.lowBit == Bc7Mode::LowBit::None) return best;
    const std::array odd{storeEnd(ends[0], mode, 1, isOpaque), storeEnd(ends[1], mode, 1, isOpaque)};
    if (mode.lowBit == Bc7Mode::LowBit::EachSubset)
        return odd[0].error + odd[1].error < best[0].error + best[1].error ? odd : best;
    for (int end = 0; end < 2; ++end)
        if (odd[end].error < best[end].error) best[end] = odd[end];
    return best;
}

/// Mode 5 reaches every colour exactly, a third of the way between two neighbouring values of 7 bits.
Bc7Plan planOneColor(const glm::ivec4& color) {
    Bc7Plan plan{.mode = 5, .ends = {color, color}};
    for (int channel = 0; channel < 3; ++channel) {
        const int code = color[channel] / 2, closest = widen(code, 7);
        plan.ends[0][channel] = closest;
        plan.ends[1][channel] = widen(code + color[channel] - closest, 7);
    }
    plan.weights.fill(weightOf(1, 2));
    return plan;
}

/// Turns weights into indices. Where that of an anchor would have its highest bit, the subset's ends change places in
/// the channels from `firstChannel` to `lastChannel`.
std::array<int, 16> toIndices(const std::array<int, 16>& weights, int indexBits, int firstChannel, int lastChannel,
                              Bc7Plan& plan) {
    const int subsets = bc7Modes[plan.mode].subsets, largest = (1 << indexBits) - 1;
    const Partition& partition = partitionOf(subsets, plan.partition);
    std::array<int, 16> indices{};
    for (int i = 0; i < 16; ++i) indices[i] = indexOf(weights[i], indexBits);
    for (int subset = 0; subset < subsets; ++subset) {
        if (indices[partition.anchors[subset]] <= largest / 2) continue;
        for (int channel = firstChannel; channel <= lastChannel; ++channel)
            std::swap(plan.ends[2 * subset][channel], plan.ends[2 * subset + 1][channel]);
        for (int i = 0; i < 16; ++i)
            if (partition.subsetOf(i) == subset) indices[i] = largest - indices[i];
    }
    return indices;
}

void putEnds(Bits& bits, const Bc7Plan& plan, bool isOpaque) {
    const Bc7Mode& mode = bc7Modes[plan.mode];
    const int count = 2 * mode.subsets;
    std::array<StoredEnd, 6> stored;
    for (int end = 0; end < count; end += 2)
        std::ranges::copy(storePair(&plan.ends[end], mode, isOpaque), &stored[end]);
    for (int channel = 0; channel < 4; ++channel)
        for (int end = 0; end < count; ++end)
            bits.put(stored[end].channels[channel], channel < 3 ? mode.colorBits : mode.alphaBits);
    if (mode.lowBit == Bc7Mode::LowBit::None) return;
    for (int end = 0; end < count; end += mode.lowBit == Bc7Mode::LowBit::EachEnd ? 1 : 2)
        bits.put(stored[end].lowBit, 1);
}

} // namespace

void packBc7(Bc7Plan plan, bool isOpaque, std::byte* block) {
    if (bc7Modes[plan.mode].subsets == 1 && plan.ends[0] == plan.ends[1]) plan = planOneColor(plan.ends[0]);
    const Bc7Mode& mode = bc7Modes[plan.mode];
    const Partition& partition = partitionOf(mode.subsets, plan.partition);

    // The format keeps the separate channel in the place of alpha.
    const bool hasSeparate = mode.secondIndexBits > 0;
    if (hasSeparate)
        for (int end = 0; end < 2; ++end) std::swap(plan.ends[end][plan.separateChannel], plan.ends[end].a);
    const auto indices = toIndices(plan.weights, mode.indexBits, 0, hasSeparate ? 2 : 3, plan);
    const auto separateIndices =
        hasSeparate ? toIndices(plan.separateWeights, mode.secondIndexBits, 3, 3, plan) : indices;

    Bits bits;
    bits.put(1 << plan.mode, plan.mode + 1);
    bits.put(plan.partition, mode.partitionBits);
    bits.put((plan.separateChannel + 1) % 4, mode.rotationBits);
    putEnds(bits, plan, isOpaque);
    for (int i = 0; i < 16; ++i) bits.put(indices[i], mode.indexBits - partition.isAnchor(i));
    for (int i = 0; hasSeparate && i < 16; ++i)
        bits.put(separateIndices[i], mode.secondIndexBits - partition.isAnchor(i));
    bits.store(block);
}

} // namespace sheaf::blocks
