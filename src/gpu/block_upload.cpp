#include "gpu/block_upload.hpp"

#include <sheaf/core/parallel.hpp>

#include "gpu/cut_out_coverage.hpp"
#include "gpu/mipmap_levels.hpp"
#include "resource/blocks/block_decoding.hpp"
#include "resource/blocks/block_encoding.hpp"

#include <algorithm>
#include <cstring>

namespace sheaf {

/// One way for blocks of a format to lie on a device.
struct BlockUpload::Route {
    BlockFormat from;
    TextureFormat forData;
    /// Nothing where integers cannot be read as sRGB.
    std::optional<TextureFormat> forColor;
    /// Makes the mipmaps of an image that has none. Without it, such an image is decoded.
    blocks::TileEncoder encode = nullptr;
    /// Null if the blocks go as they are.
    blocks::Transcoder transcode = nullptr;
};

namespace {

/// The first that a device has is taken. Desktop drivers offer ETC2, and some ASTC, only to decode it themselves, so
/// BC7 comes first.
constexpr BlockUpload::Route blockRoutes[] = {
    {BlockFormat::Bc1, TextureFormat::Bc1, TextureFormat::Bc1Srgb, blocks::encodeBc1},
    {BlockFormat::Bc2, TextureFormat::Bc2, TextureFormat::Bc2Srgb, blocks::encodeBc2},
    {BlockFormat::Bc3, TextureFormat::Bc3, TextureFormat::Bc3Srgb, blocks::encodeBc3},
    {BlockFormat::Bc4, TextureFormat::Bc4, std::nullopt, blocks::encodeBc4},
    {BlockFormat::Bc5, TextureFormat::Bc5, std::nullopt, blocks::encodeBc5},
    {BlockFormat::Bc6h, TextureFormat::Bc6h, TextureFormat::Bc6h},
    {BlockFormat::Bc6hSigned, TextureFormat::Bc6hSigned, TextureFormat::Bc6hSigned},
    {BlockFormat::Bc7, TextureFormat::Bc7, TextureFormat::Bc7Srgb, blocks::encodeBc7},
    {BlockFormat::Etc2, TextureFormat::Etc2Rgb, TextureFormat::Etc2Srgb},
    {BlockFormat::Etc2Alpha, TextureFormat::Etc2Rgba, TextureFormat::Etc2SrgbAlpha},
    {BlockFormat::Astc, TextureFormat::Astc4x4, TextureFormat::Astc4x4Srgb},
    {BlockFormat::Etc1s, TextureFormat::Bc7, TextureFormat::Bc7Srgb, blocks::encodeBc7, blocks::etc1sToBc7},
    {BlockFormat::Etc1s, TextureFormat::Etc2Rgb, TextureFormat::Etc2Srgb},
    {BlockFormat::Etc1sAlpha, TextureFormat::Bc7, TextureFormat::Bc7Srgb, blocks::encodeBc7, blocks::etc1sAlphaToBc7},
    {BlockFormat::Etc1sAlpha, TextureFormat::Etc2Rgba, TextureFormat::Etc2SrgbAlpha, nullptr, blocks::etc1sAlphaToEtc2},
    {BlockFormat::Uastc, TextureFormat::Bc7, TextureFormat::Bc7Srgb, blocks::encodeBc7, blocks::uastcToBc7},
    {BlockFormat::Uastc, TextureFormat::Astc4x4, TextureFormat::Astc4x4Srgb, nullptr, blocks::uastcToAstc},
};

/// The block at a corner. Beyond the edge, the last row and column repeat.
blocks::Tile tileAt(std::span<const ByteTexel> texels, glm::ivec2 size, glm::ivec2 corner) {
    blocks::Tile tile;
    for (int i = 0; i < 16; ++i) {
        const glm::ivec2 place = glm::min(corner + glm::ivec2(i % 4, i / 4), size - 1);
        std::memcpy(&tile[i].r, texels[std::size_t(place.y) * size.x + place.x].data(), sizeof(ByteTexel));
    }
    return tile;
}

/// Of the largest level, from the top.
RowReader decodedRows(const Blocks& blocks) {
    return [pixels = decodeBlocks(blocks, 4), rowBytes = blocks.width * sizeof(ByteTexel)](int row, ByteTexel* texels) {
        std::memcpy(texels, &pixels[row * rowBytes], rowBytes);
    };
}

/// Whether about as much of a small mipmap passes the cutoff as of the image itself.
bool keepsCoverage(const Blocks& blocks, float cutoff) {
    const int small = std::clamp(blocks.fullLevelCount() - 4, 0, static_cast<int>(blocks.levels.size()) - 1);
    if (small == 0) return true;
    const auto shareOf = [&](const Blocks& level) {
        return CutOutCoverage(cutoff, {level.width, level.height}, decodedRows(level)).share();
    };
    const float wanted = shareOf(blocks);
    return std::abs(shareOf(blocks.fromLevel(small)) - wanted) <= 0.25f * std::min(wanted, 1 - wanted);
}

} // namespace

std::optional<BlockUpload> BlockUpload::plan(const Capabilities& device, const Blocks& blocks, MapContent content,
                                             bool transcodesToBc7, Cutoff cutoff) {
    if (blocks.blockWidth != 4 || blocks.blockHeight != 4) return std::nullopt;
    int firstLevel = 0;
    while (std::max(blocks.width, blocks.height) >> firstLevel > device.maxTextureSize) ++firstLevel;
    if (firstLevel >= std::ssize(blocks.levels)) return std::nullopt;
    Blocks fitting = blocks.fromLevel(firstLevel);
    if (!device.partialBlocks && (fitting.width % 4 != 0 || fitting.height % 4 != 0)) return std::nullopt;
    if (cutoff && !keepsCoverage(fitting, *cutoff)) fitting.levels.resize(1);

    // Without mipmaps, a texture glitters in the distance.
    const bool needsMipmaps = fitting.levels.size() == 1 && fitting.fullLevelCount() > 1;
    const int levels = needsMipmaps ? fitting.fullLevelCount() : static_cast<int>(fitting.levels.size());
    for (const Route& route : blockRoutes) {
        const std::optional<TextureFormat> format = content == MapContent::Color ? route.forColor : route.forData;
        if (route.from != blocks.format || !format || !device.supports(*format) || (needsMipmaps && !route.encode))
            continue;
        if (route.transcode && route.forData == TextureFormat::Bc7 && !transcodesToBc7) continue;
        const TextureDescription description{fitting.width, fitting.height, *format, TextureKind::Flat, 1, levels};
        return BlockUpload(std::move(fitting), route, description, cutoff);
    }
    return std::nullopt;
}

int BlockUpload::sendRows(IRenderer& renderer, const TextureSurface& surface, int firstRow, std::size_t budget) const {
    const FormatTraits traits = traitsOf(description_.format);
    const std::size_t blockRowBytes = traits.uploadedBytes * traits.elementsIn(blocks_.width, 1);
    const std::size_t blockRows = std::clamp<std::size_t>(budget / blockRowBytes, 1, blocks_.height);
    const int end = std::min(firstRow + 4 * static_cast<int>(blockRows), blocks_.height);
    sendLevel(renderer, surface, firstRow, end);
    if (end < blocks_.height) return end;

    for (int level = 1; level < std::ssize(blocks_.levels); ++level)
        sendLevel(renderer, {surface.texture, level, surface.layer}, 0, std::max(blocks_.height >> level, 1));
    if (description_.levels > std::ssize(blocks_.levels)) sendNewMipmaps(renderer, surface);
    return end;
}

void BlockUpload::sendLevel(IRenderer& renderer, const TextureSurface& surface, int firstRow, int endRow) const {
    const Rectangle area{0, firstRow, std::max(blocks_.width >> surface.level, 1), endRow - firstRow};
    const FormatTraits traits = traitsOf(description_.format);
    const std::size_t count = traits.elementsIn(area.width, area.height), blockBytes = blocks_.blockBytes();
    const std::span<const std::byte> stored =
        blocks_.levels[surface.level].subspan(firstRow / 4 * blocks_.rowBytes(surface.level), count * blockBytes);
    if (!route_->transcode) return renderer.updateTexture(surface, area, stored);

    std::vector<std::byte> transcoded(count * traits.uploadedBytes);
    constexpr std::size_t blocksInJob = 4096;
    parallelFor((count + blocksInJob - 1) / blocksInJob, [&](std::size_t job) {
        for (std::size_t i = job * blocksInJob; i < std::min(count, (job + 1) * blocksInJob); ++i)
            route_->transcode(&stored[i * blockBytes], blocks_.isOpaque, &transcoded[i * traits.uploadedBytes]);
    });
    renderer.updateTexture(surface, area, transcoded);
}

void BlockUpload::sendNewMipmaps(IRenderer& renderer, const TextureSurface& surface) const {
    const FormatTraits traits = traitsOf(description_.format);
    const auto encodeAndSend = [&](int level, glm::ivec2 size, std::span<const ByteTexel> texels) {
        std::vector<std::byte> encoded(traits.elementsIn(size.x, size.y) * traits.uploadedBytes);
        std::byte* block = encoded.data();
        for (int y = 0; y < size.y; y += 4)
            for (int x = 0; x < size.x; x += 4, block += traits.uploadedBytes)
                route_->encode(tileAt(texels, size, {x, y}), blocks_.isOpaque, block);
        renderer.updateTexture({surface.texture, level, surface.layer}, {}, encoded);
    };
    forEachMipmap({blocks_.width, blocks_.height}, description_.format != route_->forData, decodedRows(blocks_),
                  encodeAndSend, cutoff_);
}

} // namespace sheaf
