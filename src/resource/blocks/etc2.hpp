#pragma once

#include "resource/blocks/tile.hpp"

// What the decoding of ETC2 and the transcoding of ETC1S share.
namespace sheaf::blocks {

/// The eight bytes of an ETC or EAC block, whose first is the highest.
[[nodiscard]] std::uint64_t loadEtcWord(const std::byte* block);

/// ETC counts texels column by column.
constexpr int etcPlaceOf(int texel) {
    return texel % 4 * 4 + texel / 4;
}

/// Which of four colours a texel has.
constexpr int etcIndexOf(std::uint64_t word, int texel) {
    return bitsOf(word, 16 + etcPlaceOf(texel)) * 2 + bitsOf(word, etcPlaceOf(texel));
}

/// A base colour made a little and much brighter, and a little and much darker, by the amounts of one of eight tables.
[[nodiscard]] std::array<glm::ivec3, 4> etcPalette(const glm::ivec3& base, int table);

/// What one of EAC's 16 tables adds to the base value, before the multiplier, for an index from 0 to 7.
[[nodiscard]] int eacModifier(int table, int index);

} // namespace sheaf::blocks
