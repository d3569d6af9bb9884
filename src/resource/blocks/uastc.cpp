#include "resource/blocks/uastc.hpp"

#include "resource/blocks/block_decoding.hpp"
#include "resource/blocks/bptc.hpp"

#include <algorithm>
#include <utility>

namespace sheaf::blocks {
namespace {

// clang-format off
/// The specification's modes 0 to 7 and 9 to 18.
constexpr UastcMode uastcModes[] = {
    // code     hints  channels subsets planes  ends    weights  ASTC  BC7
    {0x01, 4,   15,    3,       1,      1,      {6, 3}, 4,       578,  6},
    {0x35, 6,   15,    3,       1,      1,      {8, 1}, 2,       66,   6},
    {0x1D, 5,   15,    3,       2,      1,      {4, 1}, 3,       83,   1},
    {0x03, 5,   15,    3,       3,      1,      {2, 3}, 2,       66,   2},
    {0x13, 5,   15,    3,       2,      1,      {3, 5}, 2,       66,   3},
    {0x0B, 5,   15,    3,       1,      1,      {8, 1}, 3,       83,   6},
    {0x1B, 5,   15,    3,       1,      2,      {5, 5}, 2,       1090, 5},
    {0x07, 5,   15,    3,       2,      1,      {3, 5}, 2,       66,   2},
    {0x0F, 5,   23,    4,       2,      1,      {4, 1}, 2,       66,   7},
    {0x02, 3,   17,    4,       1,      1,      {4, 3}, 4,       578,  6},
    {0x00, 2,   17,    4,       1,      2,      {4, 3}, 2,       1090, 5},
    {0x06, 3,   17,    4,       1,      1,      {6, 3}, 3,       83,   6},
    {0x1F, 5,   23,    4,       1,      2,      {8, 1}, 1,       1089, 5},
    {0x0D, 5,   23,    4,       1,      1,      {8, 1}, 2,       66,   6},
    {0x05, 7,   23,    2,       1,      1,      {8, 1}, 4,       578,  6},
    {0x15, 6,   23,    2,       2,      1,      {8, 1}, 2,       66,   7},
    {0x25, 6,   23,    2,       1,      2,      {8, 1}, 2,       1090, 5},
    {0x09, 4,   15,    3,       1,      1,      {5, 1}, 5,       595,  6},
};
// clang-format on

constexpr int oneColorCode = 0x17, oneColorCodeBits = 5;

/// A division into subsets that both ASTC and BC7 have.
struct SharedPartition {
    int astcSeed, bc7Partition;
};

constexpr SharedPartition sharedInTwo[] = {
    {28, 0},   {20, 1},   {16, 2},   {29, 3},   {91, 4},   {9, 5},    {107, 6},  {72, 7},   {149, 8},  {204, 9},
    {50, 10},  {114, 11}, {496, 12}, {17, 13},  {78, 14},  {39, 15},  {252, 17}, {828, 18}, {43, 19},  {156, 20},
    {116, 21}, {210, 22}, {476, 23}, {273, 24}, {684, 25}, {359, 26}, {246, 29}, {195, 32}, {694, 33}, {524, 52}};
constexpr SharedPartition sharedInThree[] = {{260, 4},  {74, 8}, {32, 9},   {156, 10}, {183, 11}, {15, 12},
                                             {745, 13}, {0, 20}, {335, 35}, {902, 36}, {254, 57}};
/// BC7 has three subsets here, two of which make one of ASTC's.
constexpr SharedPartition sharedInTwoOfThree[] = {
    {36, 10},  {48, 11},  {61, 0},  {137, 2},  {161, 8},  {183, 13}, {226, 1},  {281, 33}, {302, 40}, {307, 20},
    {479, 21}, {495, 58}, {593, 3}, {594, 32}, {605, 59}, {799, 34}, {812, 20}, {988, 14}, {993, 31}};

/// False if the block names one that there is not.
bool takePartition(Bits& bits, const UastcMode& mode, UastcBlock& block) {
    if (mode.subsets == 1) return true;
    std::span<const SharedPartition> choices = sharedInTwo;
    if (bc7Modes[mode.bc7Mode].subsets == 3) choices = sharedInTwoOfThree;
    if (mode.subsets == 3) choices = sharedInThree;
    const int number = bits.take(mode.subsets == 3 ? 4 : 5);
    if (number >= std::ssize(choices)) return false;
    block.astcSeed = choices[number].astcSeed;
    block.bc7Partition = choices[number].bc7Partition;
    const AstcPartition partition(block.astcSeed, mode.subsets, 16);
    for (int i = 0; i < 16; ++i) block.subsetOf[i] = static_cast<std::uint8_t>(partition.subsetAt(i % 4, i / 4));
    return true;
}

/// Unlike in ASTC, all digits come first, and each group of them is a plain number.
void takeValues(Bits& bits, NumberRange range, std::span<int> values) {
    for (int first = 0; range.radix > 1 && first < std::ssize(values); first += range.groupSize()) {
        const int count = std::min(range.groupSize(), static_cast<int>(values.size()) - first);
        int digits = bits.take(NumberRange{0, range.radix}.sequenceBits(count));
        for (int i = 0; i < count; ++i, digits /= range.radix) values[first + i] = digits % range.radix << range.bits;
    }
    for (int& value : values) value |= bits.take(range.bits);
}

glm::ivec4 endAt(const UastcMode& mode, const int* values) {
    glm::ivec4 end(255);
    for (int channel = 0; channel < mode.channels; ++channel)
        end[channel] = unquantizeEnd(values[2 * channel], mode.endRange);
    return mode.channels == 2 ? glm::ivec4(end.x, end.x, end.x, end.y) : end;
}

} // namespace

UastcBlock::UastcBlock(const std::byte* block) {
    Bits bits = Bits::load(block);
    if (bits.at(0, oneColorCodeBits) == oneColorCode) {
        bits.take(oneColorCodeBits);
        for (int channel = 0; channel < 4; ++channel) color[channel] = static_cast<std::uint8_t>(bits.take(8));
        return;
    }
    const UastcMode* found =
        std::ranges::find_if(uastcModes, [&](const UastcMode& each) { return bits.at(0, each.codeBits) == each.code; });
    if (found == std::end(uastcModes)) return;
    bits.position = found->codeBits + found->hintBits;
    if (!takePartition(bits, *found, *this)) return;
    mode = found;
    if (mode->planes == 2) separateChannel = mode->channels == 2 ? 3 : bits.take(2);

    takeValues(bits, mode->endRange, std::span(values).first(mode->valueCount()));
    for (int subset = 0; subset < mode->subsets; ++subset)
        for (int end = 0; end < 2; ++end) ends[subset][end] = endAt(*mode, &values[2 * mode->channels * subset + end]);

    // The first texel of each subset has no highest bit.
    std::array<bool, 3> isSeen{};
    for (int i = 0; i < 16; ++i) {
        const int width = mode->weightBits - (std::exchange(isSeen[subsetOf[i]], true) ? 0 : 1);
        for (int plane = 0; plane < mode->planes; ++plane) indices[i * mode->planes + plane] = bits.take(width);
    }
}

Tile decodeUastc(const std::byte* block) {
    const UastcBlock fields(block);
    Tile tile;
    tile.fill(fields.color);
    for (int i = 0; fields.mode && i < 16; ++i)
        tile[i] = mixEnds(fields.ends[fields.subsetOf[i]], fields.weightAt(i, 0), fields.separateChannel,
                          fields.separateChannel >= 0 ? fields.weightAt(i, 1) : 0);
    return tile;
}

} // namespace sheaf::blocks
