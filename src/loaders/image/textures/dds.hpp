#pragma once

#include "loaders/image/textures/stored_texture.hpp"

namespace sheaf::dds {

/// Where the fields of the header lie, counted in words of 32 bits from the start of the file.
enum Field {
    Signature,
    HeaderSize,
    Flags,
    Height,
    Width,
    Pitch,
    Depth,
    LevelCount,
    FormatSize = 19,
    FormatFlags,
    FourCc,
    BitCount,
    RedMask,
    GreenMask,
    BlueMask,
    AlphaMask,
    Caps,
    Caps2,
    LegacyFieldCount = 32,
    // These follow where the four-character code is "DX10".
    DxgiFormat = 32,
    Dimension,
    MiscFlags,
    ArraySize,
    AlphaMode,
    FieldCount
};

using Header = std::array<std::uint32_t, FieldCount>;

/// The bits of `FormatFlags`.
constexpr std::uint32_t hasAlphaMask = 0x1, isAlphaOnly = 0x2, hasFourCc = 0x4, isRgb = 0x40, isGrey = 0x20000,
                        isSigned = 0x80000;

constexpr std::uint32_t fourCc(std::string_view letters) {
    return static_cast<std::uint32_t>(letters[0] | letters[1] << 8 | letters[2] << 16 | letters[3] << 24);
}

constexpr bool hasCode(const Header& header, std::string_view letters) {
    return (header[FormatFlags] & hasFourCc) != 0 && header[FourCc] == fourCc(letters);
}

/// Throws for one that cannot be read.
[[nodiscard]] StoredFormat formatOf(const Header& header);

} // namespace sheaf::dds
