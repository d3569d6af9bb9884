#pragma once

#include "resource/blocks/tile.hpp"

// Making blocks that a device takes. Where `isOpaque`, their alpha may be anything.
namespace sheaf::blocks {

/// Writes one block of another format.
using Transcoder = void (*)(const std::byte* from, bool isOpaque, std::byte* to);

/// Loses nothing.
void uastcToAstc(const std::byte* from, bool isOpaque, std::byte* to);
void uastcToBc7(const std::byte* from, bool isOpaque, std::byte* to);
void etc1sToBc7(const std::byte* from, bool isOpaque, std::byte* to);
void etc1sAlphaToBc7(const std::byte* from, bool isOpaque, std::byte* to);
/// Loses nothing of the colour.
void etc1sAlphaToEtc2(const std::byte* from, bool isOpaque, std::byte* to);

/// Writes one block from texels. These are quick, and meant for the mipmaps that a file lacks.
using TileEncoder = void (*)(const Tile& tile, bool isOpaque, std::byte* to);

void encodeBc1(const Tile& tile, bool isOpaque, std::byte* to);
void encodeBc2(const Tile& tile, bool isOpaque, std::byte* to);
void encodeBc3(const Tile& tile, bool isOpaque, std::byte* to);
void encodeBc4(const Tile& tile, bool isOpaque, std::byte* to);
void encodeBc5(const Tile& tile, bool isOpaque, std::byte* to);
void encodeBc7(const Tile& tile, bool isOpaque, std::byte* to);

} // namespace sheaf::blocks
