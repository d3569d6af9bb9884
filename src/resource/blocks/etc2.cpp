#include "resource/blocks/etc2.hpp"

#include "resource/blocks/block_decoding.hpp"

#include <algorithm>

namespace sheaf::blocks {
namespace {

/// How far the colours of the T and H modes lie from their bases.
constexpr std::array etcDistances{3, 6, 11, 16, 23, 32, 41, 64};

glm::ivec3 widenColor(const glm::ivec3& color, int bits) {
    return {widen(color.r, bits), widen(color.g, bits), widen(color.b, bits)};
}

/// The field of each channel, in the modes that give each one byte.
glm::ivec3 channelFields(std::uint64_t word, int lowest, int count) {
    return {bitsOf(word, 56 + lowest, count), bitsOf(word, 48 + lowest, count), bitsOf(word, 40 + lowest, count)};
}

/// ETC1: each half of the block has a base colour and a table.
Tile decodeHalves(std::uint64_t word, const glm::ivec3& first, const glm::ivec3& second) {
    const std::array palettes{etcPalette(first, bitsOf(word, 37, 3)), etcPalette(second, bitsOf(word, 34, 3))};
    const bool areStacked = bitsOf(word, 32) != 0;
    Tile tile;
    for (int i = 0; i < 16; ++i) tile[i] = {palettes[areStacked ? i / 8 : i % 4 / 2][etcIndexOf(word, i)], 255};
    return tile;
}

Tile paint(std::uint64_t word, const std::array<glm::ivec3, 4>& palette) {
    Tile tile;
    for (int i = 0; i < 16; ++i) tile[i] = {glm::clamp(palette[etcIndexOf(word, i)], 0, 255), 255};
    return tile;
}

/// One colour alone, and three around another.
Tile decodeTMode(std::uint64_t word) {
    const int red = bitsOf(word, 59, 2) << 2 | bitsOf(word, 56, 2);
    const glm::ivec3 lone = widenColor({red, bitsOf(word, 52, 4), bitsOf(word, 48, 4)}, 4);
    const glm::ivec3 middle = widenColor({bitsOf(word, 44, 4), bitsOf(word, 40, 4), bitsOf(word, 36, 4)}, 4);
    const int distance = etcDistances[bitsOf(word, 34, 2) << 1 | bitsOf(word, 32)];
    return paint(word, {lone, middle + distance, middle, middle - distance});
}

/// Two colours around each of two others, whose order is one more bit of the distance.
Tile decodeHMode(std::uint64_t word) {
    const int green = bitsOf(word, 56, 3) << 1 | bitsOf(word, 52), blue = bitsOf(word, 51) << 3 | bitsOf(word, 47, 3);
    const glm::ivec3 first = widenColor({bitsOf(word, 59, 4), green, blue}, 4);
    const glm::ivec3 second = widenColor({bitsOf(word, 43, 4), bitsOf(word, 39, 4), bitsOf(word, 35, 4)}, 4);
    const bool isFalling = std::array{first.r, first.g, first.b} >= std::array{second.r, second.g, second.b};
    const int distance = etcDistances[bitsOf(word, 34) << 2 | bitsOf(word, 32) << 1 | int{isFalling}];
    return paint(word, {first + distance, first - distance, second + distance, second - distance});
}

/// A slope through the colours at three corners.
Tile decodePlane(std::uint64_t word) {
    const auto color = [](int red, int green, int blue) {
        return glm::ivec3(widen(red, 6), widen(green, 7), widen(blue, 6));
    };
    const glm::ivec3 origin = color(bitsOf(word, 57, 6), bitsOf(word, 56) << 6 | bitsOf(word, 49, 6),
                                    bitsOf(word, 48) << 5 | bitsOf(word, 43, 2) << 3 | bitsOf(word, 39, 3));
    const glm::ivec3 right =
        color(bitsOf(word, 34, 5) << 1 | bitsOf(word, 32), bitsOf(word, 25, 7), bitsOf(word, 19, 6));
    const glm::ivec3 below = color(bitsOf(word, 13, 6), bitsOf(word, 6, 7), bitsOf(word, 0, 6));
    Tile tile;
    for (int i = 0; i < 16; ++i) {
        const glm::ivec3 quarters = i % 4 * (right - origin) + i / 4 * (below - origin) + 4 * origin;
        tile[i] = {glm::clamp((quarters + 2) >> 2, 0, 255), 255};
    }
    return tile;
}

} // namespace

std::uint64_t loadEtcWord(const std::byte* block) {
    std::uint64_t word = 0;
    for (int i = 0; i < 8; ++i) word = word << 8 | std::to_integer<std::uint64_t>(block[i]);
    return word;
}

std::array<glm::ivec3, 4> etcPalette(const glm::ivec3& base, int table) {
    static constexpr std::array little{2, 5, 9, 13, 18, 24, 33, 47}, much{8, 17, 29, 42, 60, 80, 106, 183};
    return {glm::min(base + little[table], 255), glm::min(base + much[table], 255), glm::max(base - little[table], 0),
            glm::max(base - much[table], 0)};
}

int eacModifier(int table, int index) {
    static constexpr int steps[16][4] = {{2, 5, 8, 14}, {2, 6, 9, 12}, {1, 4, 7, 12}, {1, 3, 5, 12},
                                         {2, 5, 7, 11}, {2, 6, 8, 10}, {3, 6, 7, 10}, {2, 4, 7, 10},
                                         {1, 5, 7, 9},  {1, 4, 7, 9},  {1, 3, 7, 9},  {1, 4, 6, 9},
                                         {2, 3, 6, 9},  {0, 1, 2, 9},  {3, 5, 7, 8},  {2, 4, 6, 8}};
    return index < 4 ? -steps[table][index] - 1 : steps[table][index - 4];
}

Tile decodeEtc2(const std::byte* block) {
    const std::uint64_t word = loadEtcWord(block);
    const bool isDifferential = bitsOf(word, 33) != 0;
    if (!isDifferential)
        return decodeHalves(word, widenColor(channelFields(word, 4, 4), 4), widenColor(channelFields(word, 0, 4), 4));

    // ETC2 keeps its further modes in the sums that ETC1 forbids.
    const glm::ivec3 first = channelFields(word, 3, 5);
    const glm::ivec3 second = first + channelFields(word, 0, 2) - 4 * channelFields(word, 2, 1);
    const auto overflows = [](int sum) { return sum < 0 || sum > 31; };
    if (overflows(second.r)) return decodeTMode(word);
    if (overflows(second.g)) return decodeHMode(word);
    if (overflows(second.b)) return decodePlane(word);
    return decodeHalves(word, widenColor(first, 5), widenColor(second, 5));
}

Tile decodeEtc2Alpha(const std::byte* block) {
    Tile tile = decodeEtc2(block + 8);
    const std::uint64_t word = loadEtcWord(block);
    const int base = bitsOf(word, 56, 8), multiplier = bitsOf(word, 52, 4), table = bitsOf(word, 48, 4);
    for (int i = 0; i < 16; ++i) {
        const int modifier = eacModifier(table, bitsOf(word, 45 - 3 * etcPlaceOf(i), 3));
        tile[i].a = static_cast<std::uint8_t>(std::clamp(base + multiplier * modifier, 0, 255));
    }
    return tile;
}

Tile decodeEtc1sAlpha(const std::byte* block) {
    Tile tile = decodeEtc2(block + 8);
    const Tile alphas = decodeEtc2(block);
    for (int i = 0; i < 16; ++i) tile[i].a = alphas[i].g;
    return tile;
}

} // namespace sheaf::blocks
