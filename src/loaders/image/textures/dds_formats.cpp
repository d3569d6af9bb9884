#include "loaders/image/textures/dds.hpp"

#include "core/text.hpp"

namespace sheaf::dds {
namespace {

using enum BlockFormat;
using enum TexelLayout::Kind;

constexpr std::string_view advice = ", which cannot be read; save it as BC1 to BC7, or as RGBA";

StoredFormat plain(const TexelLayout& texels) {
    return {.texels = texels};
}

/// By the numbers of `DXGI_FORMAT`. The neighbours of a format are the same without a type, and in sRGB.
StoredFormat dxgiFormat(std::uint32_t number) {
    // clang-format off
    switch (number) {
    case 2: return plain({Float, 16});
    case 6: return plain({Float, 12});
    case 10: return plain({Half, 8});
    case 11: return plain(TexelLayout::of("RGBA", 16));
    case 13: return plain(TexelLayout::of("RGBA", 16, Signed));
    case 16: return plain({Float, 8});
    case 23: case 24: return plain(TexelLayout::of("RGBA", {10, 10, 10, 2}));
    case 26: return plain({PackedFloats, 4});
    case 27: case 28: case 29: return plain(TexelLayout::of("RGBA", 8));
    case 31: return plain(TexelLayout::of("RGBA", 8, Signed));
    case 34: return plain({Half, 4});
    case 35: return plain(TexelLayout::of("RG", 16));
    case 37: return plain(TexelLayout::of("RG", 16, Signed));
    case 41: return plain({Float, 4});
    case 48: case 49: return plain(TexelLayout::of("RG", 8));
    case 51: return plain(TexelLayout::of("RG", 8, Signed));
    case 54: return plain({Half, 2});
    case 56: return plain(TexelLayout::of("R", 16));
    case 58: return plain(TexelLayout::of("R", 16, Signed));
    case 60: case 61: return plain(TexelLayout::of("R", 8));
    case 63: return plain(TexelLayout::of("R", 8, Signed));
    case 65: return plain(TexelLayout::of("A", 8));
    case 67: return plain({SharedExponent, 4});
    case 70: case 71: case 72: return {Bc1};
    case 73: case 74: case 75: return {Bc2};
    case 76: case 77: case 78: return {Bc3};
    case 79: case 80: return {Bc4};
    case 81: return {.blocks = Bc4, .isSigned = true};
    case 82: case 83: return {Bc5};
    case 84: return {.blocks = Bc5, .isSigned = true};
    case 85: return plain(TexelLayout::of("BGR", {5, 6, 5}));
    case 86: return plain(TexelLayout::of("BGRA", {5, 5, 5, 1}));
    case 87: case 90: case 91: return plain(TexelLayout::of("BGRA", 8));
    case 88: case 92: case 93: return plain(TexelLayout::of("BGRX", 8));
    case 94: case 95: return {Bc6h};
    case 96: return {Bc6hSigned};
    case 97: case 98: case 99: return {Bc7};
    case 115: return plain(TexelLayout::of("BGRA", 4));
    default: fail(ErrorCode::Unsupported, "the DDS image has DXGI format ", number, advice);
    }
    // clang-format on
}

/// Each code stands for a DXGI format. The small ones are numbers of Direct3D 9.
StoredFormat codedFormat(std::uint32_t code) {
    struct Synonym {
        std::uint32_t code, dxgi;
    };
    constexpr Synonym synonyms[] = {{fourCc("DXT1"), 71},
                                    {fourCc("DXT2"), 74},
                                    {fourCc("DXT3"), 74},
                                    {fourCc("DXT4"), 77},
                                    {fourCc("DXT5"), 77},
                                    {fourCc("RXGB"), 77},
                                    {fourCc("ATI1"), 80},
                                    {fourCc("BC4U"), 80},
                                    {fourCc("BC4S"), 81},
                                    {fourCc("ATI2"), 83},
                                    {fourCc("BC5U"), 83},
                                    {fourCc("BC5S"), 84},
                                    {36, 11},
                                    {110, 13},
                                    {111, 54},
                                    {112, 34},
                                    {113, 10},
                                    {114, 41},
                                    {115, 16},
                                    {116, 2}};
    for (const Synonym& synonym : synonyms)
        if (synonym.code == code) return dxgiFormat(synonym.dxgi);

    std::string letters;
    for (int shift = 0; shift < 32; shift += 8) letters += static_cast<char>(code >> shift);
    const bool isText = std::ranges::all_of(letters, [](char letter) { return letter >= ' ' && letter <= '~'; });
    fail(ErrorCode::Unsupported, "the DDS image has the format ", isText ? letters : concat(code), advice);
}

StoredFormat maskedFormat(const Header& header) {
    const std::uint32_t flags = header[FormatFlags], bits = header[BitCount];
    if ((flags & (isRgb | isGrey | isAlphaOnly | isSigned)) == 0)
        fail(ErrorCode::Unsupported, "the DDS image has a palette or YUV colours", advice);
    if (bits == 0 || bits > 32 || bits % 8 != 0)
        fail(ErrorCode::InvalidData, "the DDS header says that a pixel has ", bits, " bits");

    TexelLayout texels{(flags & isSigned) != 0 ? Signed : Unsigned, static_cast<int>(bits / 8)};
    const std::uint64_t allBits = (std::uint64_t{1} << bits) - 1;
    if ((flags & (isRgb | isGrey | isSigned)) != 0) texels.masks[0] = header[RedMask] & allBits;
    if ((flags & (isRgb | isSigned)) != 0) {
        texels.masks[1] = header[GreenMask] & allBits;
        texels.masks[2] = header[BlueMask] & allBits;
    }
    if ((flags & (hasAlphaMask | isAlphaOnly)) != 0) texels.masks[3] = header[AlphaMask] & allBits;
    // Some writers of grey images leave the mask out, or give that of a wider pixel.
    if ((flags & isGrey) != 0 && texels.masks[0] == 0) texels.masks[0] = allBits & ~texels.masks[3];
    if (texels.masks == decltype(texels.masks){}) fail(ErrorCode::InvalidData, "the DDS header names no channel");
    return plain(texels);
}

} // namespace

StoredFormat formatOf(const Header& header) {
    if (hasCode(header, "DX10")) return dxgiFormat(header[DxgiFormat]);
    return (header[FormatFlags] & hasFourCc) != 0 ? codedFormat(header[FourCc]) : maskedFormat(header);
}

} // namespace sheaf::dds
