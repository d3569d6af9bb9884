#pragma once

#include <sheaf/resource/image.hpp>

#include "resource/blocks/tile.hpp"

namespace sheaf {

/// Throws unless the sizes are possible, and each level has just the bytes that it needs.
void checkBlocks(const Blocks& blocks);

[[nodiscard]] ImageFormat decodedFormatOf(const Blocks& blocks);

/// The largest level, with the first `channels` of red, green, blue and alpha. BC6H always gives three floats.
[[nodiscard]] std::vector<std::byte> decodeBlocks(const Blocks& blocks, int channels);

} // namespace sheaf

// One block of each format. Khronos's Data Format Specification defines them all.
namespace sheaf::blocks {

[[nodiscard]] Tile decodeBc1(const std::byte* block);
[[nodiscard]] Tile decodeBc2(const std::byte* block);
[[nodiscard]] Tile decodeBc3(const std::byte* block);
[[nodiscard]] Tile decodeBc4(const std::byte* block);
[[nodiscard]] Tile decodeBc5(const std::byte* block);
[[nodiscard]] std::array<glm::vec3, 16> decodeBc6h(const std::byte* block, bool isSigned);
[[nodiscard]] Tile decodeBc7(const std::byte* block);
[[nodiscard]] Tile decodeEtc2(const std::byte* block);
[[nodiscard]] Tile decodeEtc2Alpha(const std::byte* block);
[[nodiscard]] Tile decodeEtc1sAlpha(const std::byte* block);
[[nodiscard]] Tile decodeUastc(const std::byte* block);

constexpr int largestAstcSide = 12;
/// The first `size.x * size.y` texels are those of the block.
[[nodiscard]] std::array<Texel, largestAstcSide * largestAstcSide> decodeAstc(const std::byte* block, glm::ivec2 size);

} // namespace sheaf::blocks
