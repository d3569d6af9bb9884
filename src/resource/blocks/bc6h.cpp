#include "resource/blocks/block_decoding.hpp"
#include "resource/blocks/bptc.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>

namespace sheaf::blocks {
namespace {

/// The channels of the four ends.
enum EndChannel { R0, G0, B0, R1, G1, B1, R2, G2, B2, R3, G3, B3 };

/// Some bits of one of them.
struct Bc6hField {
    EndChannel of = R0;
    int count = 0, lowest = 0;
};

struct Bc6hMode {
    int number, endBits;
    /// Of the ends after the first, which are differences from it. Zeros mean that they stand alone.
    std::array<int, 3> deltaBits;
    /// In the order of the block.
    Bc6hField fields[24];

    [[nodiscard]] int subsets() const { return number % 4 == 3 ? 1 : 2; }
};

// clang-format off
constexpr Bc6hMode bc6hModes[] = {
    {0, 10, {5, 5, 5}, {{G2, 1, 4}, {B2, 1, 4}, {B3, 1, 4}, {R0, 10}, {G0, 10}, {B0, 10}, {R1, 5}, {G3, 1, 4}, {G2, 4},
        {G1, 5}, {B3, 1, 0}, {G3, 4}, {B1, 5}, {B3, 1, 1}, {B2, 4}, {R2, 5}, {B3, 1, 2}, {R3, 5}, {B3, 1, 3}}},
    {1, 7, {6, 6, 6}, {{G2, 1, 5}, {G3, 1, 4}, {G3, 1, 5}, {R0, 7}, {B3, 1, 0}, {B3, 1, 1}, {B2, 1, 4}, {G0, 7},
        {B2, 1, 5}, {B3, 1, 2}, {G2, 1, 4}, {B0, 7}, {B3, 1, 3}, {B3, 1, 5}, {B3, 1, 4}, {R1, 6}, {G2, 4}, {G1, 6},
        {G3, 4}, {B1, 6}, {B2, 4}, {R2, 6}, {R3, 6}}},
    {2, 11, {5, 4, 4}, {{R0, 10}, {G0, 10}, {B0, 10}, {R1, 5}, {R0, 1, 10}, {G2, 4}, {G1, 4}, {G0, 1, 10}, {B3, 1, 0},
        {G3, 4}, {B1, 4}, {B0, 1, 10}, {B3, 1, 1}, {B2, 4}, {R2, 5}, {B3, 1, 2}, {R3, 5}, {B3, 1, 3}}},
    {6, 11, {4, 5, 4}, {{R0, 10}, {G0, 10}, {B0, 10}, {R1, 4}, {R0, 1, 10}, {G3, 1, 4}, {G2, 4}, {G1, 5}, {G0, 1, 10},
        {G3, 4}, {B1, 4}, {B0, 1, 10}, {B3, 1, 1}, {B2, 4}, {R2, 4}, {B3, 1, 0}, {B3, 1, 2}, {R3, 4}, {G2, 1, 4},
        {B3, 1, 3}}},
    {10, 11, {4, 4, 5}, {{R0, 10}, {G0, 10}, {B0, 10}, {R1, 4}, {R0, 1, 10}, {B2, 1, 4}, {G2, 4}, {G1, 4}, {G0, 1, 10},
        {B3, 1, 0}, {G3, 4}, {B1, 5}, {B0, 1, 10}, {B2, 4}, {R2, 4}, {B3, 1, 1}, {B3, 1, 2}, {R3, 4}, {B3, 1, 4},
        {B3, 1, 3}}},
    {14, 9, {5, 5, 5}, {{R0, 9}, {B2, 1, 4}, {G0, 9}, {G2, 1, 4}, {B0, 9}, {B3, 1, 4}, {R1, 5}, {G3, 1, 4}, {G2, 4},
        {G1, 5}, {B3, 1, 0}, {G3, 4}, {B1, 5}, {B3, 1, 1}, {B2, 4}, {R2, 5}, {B3, 1, 2}, {R3, 5}, {B3, 1, 3}}},
    {18, 8, {6, 5, 5}, {{R0, 8}, {G3, 1, 4}, {B2, 1, 4}, {G0, 8}, {B3, 1, 2}, {G2, 1, 4}, {B0, 8}, {B3, 1, 3},
        {B3, 1, 4}, {R1, 6}, {G2, 4}, {G1, 5}, {B3, 1, 0}, {G3, 4}, {B1, 5}, {B3, 1, 1}, {B2, 4}, {R2, 6}, {R3, 6}}},
    {22, 8, {5, 6, 5}, {{R0, 8}, {B3, 1, 0}, {B2, 1, 4}, {G0, 8}, {G2, 1, 5}, {G2, 1, 4}, {B0, 8}, {G3, 1, 5},
        {B3, 1, 4}, {R1, 5}, {G3, 1, 4}, {G2, 4}, {G1, 6}, {G3, 4}, {B1, 5}, {B3, 1, 1}, {B2, 4}, {R2, 5}, {B3, 1, 2},
        {R3, 5}, {B3, 1, 3}}},
    {26, 8, {5, 5, 6}, {{R0, 8}, {B3, 1, 1}, {B2, 1, 4}, {G0, 8}, {B2, 1, 5}, {G2, 1, 4}, {B0, 8}, {B3, 1, 5},
        {B3, 1, 4}, {R1, 5}, {G3, 1, 4}, {G2, 4}, {G1, 5}, {B3, 1, 0}, {G3, 4}, {B1, 6}, {B2, 4}, {R2, 5}, {B3, 1, 2},
        {R3, 5}, {B3, 1, 3}}},
    {30, 6, {0, 0, 0}, {{R0, 6}, {G3, 1, 4}, {B3, 1, 0}, {B3, 1, 1}, {B2, 1, 4}, {G0, 6}, {G2, 1, 5}, {B2, 1, 5},
        {B3, 1, 2}, {G2, 1, 4}, {B0, 6}, {G3, 1, 5}, {B3, 1, 3}, {B3, 1, 5}, {B3, 1, 4}, {R1, 6}, {G2, 4}, {G1, 6},
        {G3, 4}, {B1, 6}, {B2, 4}, {R2, 6}, {R3, 6}}},
    {3, 10, {0, 0, 0}, {{R0, 10}, {G0, 10}, {B0, 10}, {R1, 10}, {G1, 10}, {B1, 10}}},
    {7, 11, {9, 9, 9}, {{R0, 10}, {G0, 10}, {B0, 10}, {R1, 9}, {R0, 1, 10}, {G1, 9}, {G0, 1, 10}, {B1, 9},
        {B0, 1, 10}}},
    {11, 12, {8, 8, 8}, {{R0, 10}, {G0, 10}, {B0, 10}, {R1, 8}, {R0, 1, 11}, {R0, 1, 10}, {G1, 8}, {G0, 1, 11},
        {G0, 1, 10}, {B1, 8}, {B0, 1, 11}, {B0, 1, 10}}},
    {15, 16, {4, 4, 4}, {{R0, 10}, {G0, 10}, {B0, 10}, {R1, 4}, {R0, 1, 15}, {R0, 1, 14}, {R0, 1, 13}, {R0, 1, 12},
        {R0, 1, 11}, {R0, 1, 10}, {G1, 4}, {G0, 1, 15}, {G0, 1, 14}, {G0, 1, 13}, {G0, 1, 12}, {G0, 1, 11}, {G0, 1, 10},
        {B1, 4}, {B0, 1, 15}, {B0, 1, 14}, {B0, 1, 13}, {B0, 1, 12}, {B0, 1, 11}, {B0, 1, 10}}},
};
// clang-format on

int signExtended(int value, int bits) {
    return value - (bitsOf(value, bits - 1) << bits);
}

/// Spreads a value over 16 bits, the sign included.
int unquantizeBc6h(int value, int bits, bool isSigned) {
    if (bits == 16 || value == 0) return value;
    const int largest = (1 << (bits - isSigned)) - 1, size = std::abs(value);
    const int spread = size >= largest ? 0xFFFF >> isSigned : ((size << 15) + 0x4000) >> (bits - 1);
    return value < 0 ? -spread : spread;
}

std::array<glm::ivec3, 4> takeBc6hEnds(Bits& bits, const Bc6hMode& mode, bool isSigned) {
    std::array<glm::ivec3, 4> stored{}, ends{};
    for (const Bc6hField& field : mode.fields)
        stored[field.of / 3][field.of % 3] |= bits.take(field.count) << field.lowest;
    for (int end = 0; end < 2 * mode.subsets(); ++end) {
        for (int channel = 0; channel < 3; ++channel) {
            int value = stored[end][channel];
            if (const int deltaBits = mode.deltaBits[channel]; end > 0 && deltaBits > 0)
                value = bitsOf(stored[0][channel] + signExtended(value, deltaBits), 0, mode.endBits);
            if (isSigned) value = signExtended(value, mode.endBits);
            ends[end][channel] = unquantizeBc6h(value, mode.endBits, isSigned);
        }
    }
    return ends;
}

/// Scaled so that the largest value is the largest finite one, the bits are those of a half float.
float bc6hFloat(int value, bool isSigned) {
    const float size = glm::unpackHalf1x16(static_cast<std::uint16_t>(std::abs(value) * 31 >> (isSigned ? 5 : 6)));
    return value < 0 ? -size : size;
}

} // namespace

std::array<glm::vec3, 16> decodeBc6h(const std::byte* block, bool isSigned) {
    Bits bits = Bits::load(block);
    const int number = bits.take(bits.at(0, 2) < 2 ? 2 : 5);
    const Bc6hMode* mode = std::ranges::find(bc6hModes, number, &Bc6hMode::number);
    std::array<glm::vec3, 16> texels{};
    if (mode == std::end(bc6hModes)) return texels;

    const std::array<glm::ivec3, 4> ends = takeBc6hEnds(bits, *mode, isSigned);
    const bool isDivided = mode->subsets() == 2;
    const Partition& partition = partitionOf(mode->subsets(), bits.take(isDivided ? 5 : 0));
    const std::array<int, 16> weights = takeWeights(bits, isDivided ? 3 : 4, partition);
    for (int i = 0; i < 16; ++i) {
        const glm::ivec3* pair = &ends[2 * partition.subsetOf(i)];
        const glm::ivec3 mixed = interpolate(pair[0], pair[1], weights[i]);
        for (int channel = 0; channel < 3; ++channel) texels[i][channel] = bc6hFloat(mixed[channel], isSigned);
    }
    return texels;
}

} // namespace sheaf::blocks
