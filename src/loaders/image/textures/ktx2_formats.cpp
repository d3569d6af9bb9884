#include "loaders/image/textures/ktx2.hpp"

#include "core/text.hpp"
#include "loaders/common/byte_order.hpp"

namespace sheaf::ktx2 {
namespace {

using enum BlockFormat;
using enum TexelLayout::Kind;

StoredFormat plain(const TexelLayout& texels) {
    return {.texels = texels};
}

/// Where there are two numbers, the second is the same in sRGB.
StoredFormat vulkanFormatOf(std::uint32_t number) {
    constexpr std::uint32_t firstAstc = 157;
    constexpr glm::ivec2 astcSizes[] = {{4, 4}, {5, 4},  {5, 5},  {6, 5},  {6, 6},   {8, 5},   {8, 6},
                                        {8, 8}, {10, 5}, {10, 6}, {10, 8}, {10, 10}, {12, 10}, {12, 12}};
    if (number >= firstAstc && (number - firstAstc) / 2 < std::size(astcSizes))
        return {.blocks = Astc, .blockSize = astcSizes[(number - firstAstc) / 2]};
    // clang-format off
    switch (number) {
    case 2: return plain(TexelLayout::of("ABGR", 4));
    case 3: return plain(TexelLayout::of("ARGB", 4));
    case 4: return plain(TexelLayout::of("BGR", {5, 6, 5}));
    case 5: return plain(TexelLayout::of("RGB", {5, 6, 5}));
    case 6: return plain(TexelLayout::of("ABGR", {1, 5, 5, 5}));
    case 7: return plain(TexelLayout::of("ARGB", {1, 5, 5, 5}));
    case 8: return plain(TexelLayout::of("BGRA", {5, 5, 5, 1}));
    case 9: case 15: return plain(TexelLayout::of("R", 8));
    case 10: return plain(TexelLayout::of("R", 8, Signed));
    case 16: case 22: return plain(TexelLayout::of("RG", 8));
    case 17: return plain(TexelLayout::of("RG", 8, Signed));
    case 23: case 29: return plain(TexelLayout::of("RGB", 8));
    case 24: return plain(TexelLayout::of("RGB", 8, Signed));
    case 30: case 36: return plain(TexelLayout::of("BGR", 8));
    case 37: case 43: case 51: case 57: return plain(TexelLayout::of("RGBA", 8));
    case 38: return plain(TexelLayout::of("RGBA", 8, Signed));
    case 44: case 50: return plain(TexelLayout::of("BGRA", 8));
    case 58: return plain(TexelLayout::of("BGRA", {10, 10, 10, 2}));
    case 64: return plain(TexelLayout::of("RGBA", {10, 10, 10, 2}));
    case 70: return plain(TexelLayout::of("R", 16));
    case 76: return plain({Half, 2});
    case 77: return plain(TexelLayout::of("RG", 16));
    case 83: return plain({Half, 4});
    case 84: return plain(TexelLayout::of("RGB", 16));
    case 90: return plain({Half, 6});
    case 91: return plain(TexelLayout::of("RGBA", 16));
    case 97: return plain({Half, 8});
    case 100: return plain({Float, 4});
    case 103: return plain({Float, 8});
    case 106: return plain({Float, 12});
    case 109: return plain({Float, 16});
    case 122: return plain({PackedFloats, 4});
    case 123: return plain({SharedExponent, 4});
    case 131: case 132: return {.blocks = Bc1, .isOpaque = true};
    case 133: case 134: return {Bc1};
    case 135: case 136: return {Bc2};
    case 137: case 138: return {Bc3};
    case 139: return {Bc4};
    case 140: return {.blocks = Bc4, .isSigned = true};
    case 141: return {Bc5};
    case 142: return {.blocks = Bc5, .isSigned = true};
    case 143: return {Bc6h};
    case 144: return {Bc6hSigned};
    case 145: case 146: return {Bc7};
    case 147: case 148: return {Etc2};
    case 151: case 152: return {Etc2Alpha};
    default:
        fail(ErrorCode::Unsupported, "the KTX2 image has Vulkan format ", number,
             ", which cannot be read; save it as UASTC, ETC1S, BC1 to BC7, or RGBA");
    }
    // clang-format on
}

/// The fields of a descriptor's basic block that Basis Universal needs.
struct Descriptor {
    explicit Descriptor(std::span<const std::byte> bytes) {
        constexpr std::size_t sizeBytes = 4, headerBytes = 24, sampleBytes = 16;
        if (bytes.size() < sizeBytes + headerBytes) return;
        const std::span<const std::byte> rest = bytes.subspan(sizeBytes);
        const std::size_t blockBytes = std::min<std::size_t>(readNumber<std::uint16_t>(&rest[6]), rest.size());
        colorModel = std::to_integer<int>(rest[8]);
        isMultiplied = (std::to_integer<int>(rest[11]) & 1) != 0;
        for (std::size_t at = headerBytes; at + sampleBytes <= blockBytes; at += sampleBytes)
            channels.push_back(std::to_integer<int>(rest[at + 3]) & 15);
    }

    int colorModel = 0;
    bool isMultiplied = false;
    /// What each sample holds.
    std::vector<int> channels;
};

Format etc1sFormat(const Descriptor& descriptor) {
    constexpr int greenInSecondSlice = 4;
    if (descriptor.channels.size() < 2) return {{Etc1s}};
    return {{Etc1sAlpha}, descriptor.channels[1] == greenInSecondSlice ? "raz1" : "rgba"};
}

Format uastcFormat(const Descriptor& descriptor) {
    constexpr int rgba = 3, greenInAlpha = 5, redAndGreen = 6;
    const int channels = descriptor.channels.empty() ? rgba : descriptor.channels.front();
    if (channels == greenInAlpha) return {{Uastc}, "raz1"};
    return {{.blocks = Uastc, .isOpaque = channels != rgba}, channels == redAndGreen ? "rgz1" : "rgba"};
}

} // namespace

Format formatOf(std::uint32_t vulkanFormat, std::span<const std::byte> descriptorBytes) {
    constexpr int etc1sModel = 163, uastcModel = 166;
    const Descriptor descriptor(descriptorBytes);
    Format format;
    if (vulkanFormat != 0)
        format.stored = vulkanFormatOf(vulkanFormat);
    else if (descriptor.colorModel == etc1sModel)
        format = etc1sFormat(descriptor);
    else if (descriptor.colorModel == uastcModel)
        format = uastcFormat(descriptor);
    else
        fail(ErrorCode::Unsupported, "the KTX2 image has colour model ", descriptor.colorModel,
             ", which cannot be read; of Basis Universal's formats, save it as ETC1S or UASTC LDR 4x4");
    format.isMultiplied = descriptor.isMultiplied;
    return format;
}

} // namespace sheaf::ktx2
