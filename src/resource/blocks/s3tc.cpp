// BC1 to BC5: two ends, and for each texel the number of a value between them.
#include "resource/blocks/block_decoding.hpp"

#include "core/normal_z.hpp"

namespace sheaf::blocks {
namespace {

glm::ivec3 from565(int color) {
    return {widen(bitsOf(color, 11, 5), 5), widen(bitsOf(color, 5, 6), 6), widen(bitsOf(color, 0, 5), 5)};
}

/// Where `mayHaveHoles`, ends in rising order mean three colours and a clear black.
Tile decodeColors(const std::byte* block, bool mayHaveHoles) {
    const std::uint64_t word = loadWord(block);
    const int firstCode = bitsOf(word, 0, 16), secondCode = bitsOf(word, 16, 16);
    const glm::ivec3 first = from565(firstCode), second = from565(secondCode);
    std::array palette{Texel(first, 255), Texel(second, 255), Texel((2 * first + second + 1) / 3, 255),
                       Texel((first + 2 * second + 1) / 3, 255)};
    if (mayHaveHoles && firstCode <= secondCode) {
        palette[2] = Texel((first + second + 1) / 2, 255);
        palette[3] = Texel(0);
    }
    Tile tile;
    for (int i = 0; i < 16; ++i) tile[i] = palette[bitsOf(word, 32 + 2 * i, 2)];
    return tile;
}

/// Ends in rising order mean six values, with 0 and 255 besides. Otherwise there are eight.
void decodeChannel(const std::byte* block, Tile& tile, int channel) {
    const std::uint64_t word = loadWord(block);
    const int first = bitsOf(word, 0, 8), second = bitsOf(word, 8, 8);
    std::array palette{first, second, 0, 0, 0, 0, 0, 255};
    if (first > second)
        for (int step = 1; step < 7; ++step) palette[step + 1] = ((7 - step) * first + step * second + 3) / 7;
    else
        for (int step = 1; step < 5; ++step) palette[step + 1] = ((5 - step) * first + step * second + 2) / 5;
    for (int i = 0; i < 16; ++i) tile[i][channel] = static_cast<std::uint8_t>(palette[bitsOf(word, 16 + 3 * i, 3)]);
}

} // namespace

Tile decodeBc1(const std::byte* block) {
    return decodeColors(block, true);
}

Tile decodeBc2(const std::byte* block) {
    Tile tile = decodeColors(block + 8, false);
    const std::uint64_t alphas = loadWord(block);
    for (int i = 0; i < 16; ++i) tile[i].a = static_cast<std::uint8_t>(widen(bitsOf(alphas, 4 * i, 4), 4));
    return tile;
}

Tile decodeBc3(const std::byte* block) {
    Tile tile = decodeColors(block + 8, false);
    decodeChannel(block, tile, 3);
    return tile;
}

Tile decodeBc4(const std::byte* block) {
    Tile tile;
    decodeChannel(block, tile, 0);
    for (Texel& texel : tile) texel = {texel.r, texel.r, texel.r, 255};
    return tile;
}

Tile decodeBc5(const std::byte* block) {
    Tile tile;
    decodeChannel(block, tile, 0);
    decodeChannel(block + 8, tile, 1);
    for (Texel& texel : tile) {
        const float z = storedNormalZ(static_cast<float>(texel.r) / 255, static_cast<float>(texel.g) / 255);
        texel = {texel.r, texel.g, z * 255 + 0.5f, 255};
    }
    return tile;
}

} // namespace sheaf::blocks
