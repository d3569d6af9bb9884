#include "resource/blocks/block_decoding.hpp"

#include "core/large_array.hpp"
#include "core/text.hpp"

#include <cstring>

namespace sheaf {
namespace {

/// Lays the first `PixelBytes` of each texel out in rows, without those that lie beyond the image.
template <std::size_t PixelBytes, class Decode>
std::vector<std::byte> decodeEach(const Blocks& blocks, const Decode& decode) {
    const std::size_t rowBytes = PixelBytes * std::size_t(blocks.width), blockBytes = blocks.blockBytes();
    std::vector<std::byte> pixels = largeArray<std::byte>(rowBytes * std::size_t(blocks.height));
    const std::byte* block = blocks.levels.front().data();
    for (int top = 0; top < blocks.height; top += blocks.blockHeight) {
        const int rows = std::min(blocks.blockHeight, blocks.height - top);
        for (int left = 0; left < blocks.width; left += blocks.blockWidth, block += blockBytes) {
            const int columns = std::min(blocks.blockWidth, blocks.width - left);
            const auto texels = decode(block);
            for (int y = 0; y < rows; ++y) {
                std::byte* row = &pixels[(top + y) * rowBytes + left * PixelBytes];
                const auto* from = &texels[y * blocks.blockWidth];
                for (int x = 0; x < columns; ++x) std::memcpy(row + x * PixelBytes, &from[x], PixelBytes);
            }
        }
    }
    return pixels;
}

template <class Decode>
std::vector<std::byte> decodeToBytes(const Blocks& blocks, int channels, const Decode& decode) {
    if (channels == 1) return decodeEach<1>(blocks, decode);
    return channels == 3 ? decodeEach<3>(blocks, decode) : decodeEach<4>(blocks, decode);
}

} // namespace

void checkBlocks(const Blocks& blocks) {
    constexpr int largestSide = 1 << 24;
    if (std::min(blocks.width, blocks.height) <= 0 || std::max(blocks.width, blocks.height) > largestSide)
        fail(ErrorCode::InvalidArgument, "an image cannot be ", blocks.width, 'x', blocks.height, " pixels");
    const int largestBlock = blocks.format == BlockFormat::Astc ? blocks::largestAstcSide : 4;
    if (std::min(blocks.blockWidth, blocks.blockHeight) < 4 ||
        std::max(blocks.blockWidth, blocks.blockHeight) > largestBlock)
        fail(ErrorCode::InvalidArgument, "the format has no blocks of ", blocks.blockWidth, 'x', blocks.blockHeight);
    if (blocks.levels.empty() || std::ssize(blocks.levels) > blocks.fullLevelCount())
        fail(ErrorCode::InvalidArgument, "a ", blocks.width, 'x', blocks.height, " image has 1 to ",
             blocks.fullLevelCount(), " levels, not ", blocks.levels.size());
    for (int level = 0; level < std::ssize(blocks.levels); ++level)
        if (blocks.levels[level].size() != blocks.levelBytes(level))
            fail(ErrorCode::InvalidArgument, "level ", level, " of the blocks needs ", blocks.levelBytes(level),
                 " bytes, not ", blocks.levels[level].size());
}

ImageFormat decodedFormatOf(const Blocks& blocks) {
    switch (blocks.format) {
    case BlockFormat::Bc4: return {blocks.width, blocks.height, 1};
    case BlockFormat::Bc5:
    case BlockFormat::Etc2:
    case BlockFormat::Etc1s: return {blocks.width, blocks.height, 3};
    case BlockFormat::Bc6h:
    case BlockFormat::Bc6hSigned: return {blocks.width, blocks.height, 3, ChannelType::Float32};
    default: return {blocks.width, blocks.height, blocks.isOpaque ? 3 : 4};
    }
}

std::vector<std::byte> decodeBlocks(const Blocks& blocks, int channels) {
    using namespace sheaf::blocks;
    switch (blocks.format) {
    case BlockFormat::Bc1: return decodeToBytes(blocks, channels, &decodeBc1);
    case BlockFormat::Bc2: return decodeToBytes(blocks, channels, &decodeBc2);
    case BlockFormat::Bc3: return decodeToBytes(blocks, channels, &decodeBc3);
    case BlockFormat::Bc4: return decodeToBytes(blocks, channels, &decodeBc4);
    case BlockFormat::Bc5: return decodeToBytes(blocks, channels, &decodeBc5);
    case BlockFormat::Bc7: return decodeToBytes(blocks, channels, &decodeBc7);
    case BlockFormat::Etc2:
    case BlockFormat::Etc1s: return decodeToBytes(blocks, channels, &decodeEtc2);
    case BlockFormat::Etc2Alpha: return decodeToBytes(blocks, channels, &decodeEtc2Alpha);
    case BlockFormat::Etc1sAlpha: return decodeToBytes(blocks, channels, &decodeEtc1sAlpha);
    case BlockFormat::Uastc: return decodeToBytes(blocks, channels, &decodeUastc);
    case BlockFormat::Astc:
        return decodeToBytes(blocks, channels, [&](const std::byte* block) {
            return decodeAstc(block, {blocks.blockWidth, blocks.blockHeight});
        });
    case BlockFormat::Bc6h:
    case BlockFormat::Bc6hSigned:
        return decodeEach<sizeof(glm::vec3)>(blocks, [&](const std::byte* block) {
            return decodeBc6h(block, blocks.format == BlockFormat::Bc6hSigned);
        });
    }
    fail(ErrorCode::InvalidArgument, "there is no block format ", static_cast<int>(blocks.format));
}

} // namespace sheaf
