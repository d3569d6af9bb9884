#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// What reading and writing PNG files share.
namespace sheaf::png {

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

/// How each byte of a row is predicted from those of the pixels to its left and above it.
enum Filter : std::uint8_t { None, Left, Up, Average, Paeth };

void appendChunk(std::vector<std::byte>& file, std::string_view type, std::span<const std::byte> contents);
/// Compresses the rows, and appends them and the end of the file. Level 0 only stores them.
void appendPixelsAndEnd(std::vector<std::byte>& file, std::span<const std::byte> filteredRows, int compressionLevel);

/// Writes each byte's difference from the Paeth prediction. A pixel of zeros must lie before `row` and `above`.
void applyPaeth(const std::uint8_t* row, const std::uint8_t* above, std::size_t length, std::size_t pixelBytes,
                std::uint8_t* differences);

/// How far past the last row `undoFilters` may read.
constexpr std::size_t slackBytes = 8;

/// Turns rows that each start with their filter into tightly packed pixels, in place. False for an unknown filter.
[[nodiscard]] bool undoFilters(std::byte* rows, std::size_t rowBytes, int height, std::size_t pixelBytes);

} // namespace sheaf::png
