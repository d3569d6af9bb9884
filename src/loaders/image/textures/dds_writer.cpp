#include "loaders/image/codecs.hpp"
#include "loaders/image/pixel_edits.hpp"
#include "loaders/image/textures/dds.hpp"

#include <algorithm>
#include <bit>

namespace sheaf {

std::vector<std::byte> encodeDds(const Image& image) {
    // Only floats have a format with three channels.
    const ChannelType type = image.format().type;
    const bool addsAlpha = image.format().channels == 3 && type != ChannelType::Float32;
    const Image stored = withChannels(image, addsAlpha ? 4 : image.format().channels);
    constexpr std::uint32_t dxgiByTypeAndChannels[3][4] = {{61, 0, 0, 28}, {56, 0, 0, 11}, {41, 0, 6, 2}};
    constexpr std::uint32_t hasSizePitchAndFormat = 0x100F, isTexture = 0x1000, twoDimensions = 3, unusedAlpha = 3;

    dds::Header header{dds::fourCc("DDS "), 124, hasSizePitchAndFormat};
    header[dds::Height] = image.height();
    header[dds::Width] = image.width();
    header[dds::Pitch] = static_cast<std::uint32_t>(stored.format().rowBytes());
    header[dds::Depth] = header[dds::LevelCount] = header[dds::ArraySize] = 1;
    // The command replaces no picture that lacks this mark in the reserved fields, unless the user has named it.
    header[dds::LevelCount + 1] = dds::fourCc("Shea");
    header[dds::LevelCount + 2] = 'f';
    header[dds::FormatSize] = 32;
    header[dds::FormatFlags] = dds::hasFourCc;
    header[dds::FourCc] = dds::fourCc("DX10");
    header[dds::Caps] = isTexture;
    header[dds::DxgiFormat] = dxgiByTypeAndChannels[static_cast<int>(type)][stored.format().channels - 1];
    header[dds::Dimension] = twoDimensions;
    header[dds::AlphaMode] = addsAlpha ? unusedAlpha : 0;

    std::vector<std::byte> file(sizeof(header) + stored.pixels().size());
    std::byte* end = file.data();
    const auto append = [&](std::span<const std::byte> numbers, std::size_t numberBytes) {
        end = std::ranges::copy(numbers, end).out;
        if constexpr (std::endian::native == std::endian::big)
            for (std::byte* number = end - numbers.size(); number < end; number += numberBytes)
                std::reverse(number, number + numberBytes);
    };
    append(std::as_bytes(std::span(header)), sizeof(std::uint32_t));
    append(stored.pixels(), stored.format().pixelBytes() / stored.format().channels);
    return file;
}

} // namespace sheaf
