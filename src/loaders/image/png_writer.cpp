#include "loaders/image/codecs.hpp"
#include "loaders/image/png.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <bit>

namespace sheaf {
namespace {

/// Higher levels take several times as long for a few percent.
constexpr int quickCompression = 2;
constexpr std::size_t longestChunk = std::size_t{1} << 30;

void appendBigEndian(std::vector<std::byte>& bytes, std::size_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(static_cast<std::byte>(value >> shift));
}

/// Each row as its difference from the Paeth prediction, which suits renders and photographs alike.
std::vector<std::uint8_t> filterRows(const Image& image) {
    const std::size_t step = image.format().pixelBytes(), length = image.format().rowBytes();
    const bool swapsBytes = image.format().type == ChannelType::UInt16 && std::endian::native == std::endian::little;
    const auto* source = reinterpret_cast<const std::uint8_t*>(image.pixels().data());

    std::vector<std::uint8_t> filtered((length + 1) * std::size_t(image.height()));
    // Both rows start with one pixel of zeros, which is what lies left of the image.
    std::vector<std::uint8_t> current(step + length), previous(step + length);
    for (std::size_t y = 0; y < std::size_t(image.height()); ++y) {
        std::copy_n(source + y * length, length, &current[step]);
        for (std::size_t i = step; swapsBytes && i < current.size(); i += 2) std::swap(current[i], current[i + 1]);
        std::uint8_t* out = &filtered[y * (length + 1)];
        *out++ = png::Paeth;
        png::applyPaeth(&current[step], &previous[step], length, step, out);
        current.swap(previous);
    }
    return filtered;
}

} // namespace

void png::appendChunk(std::vector<std::byte>& file, std::string_view type, std::span<const std::byte> contents) {
    appendBigEndian(file, contents.size());
    const std::size_t start = file.size();
    for (const char c : type) file.push_back(static_cast<std::byte>(c));
    file.insert(file.end(), contents.begin(), contents.end());
    appendBigEndian(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

void png::appendPixelsAndEnd(std::vector<std::byte>& file, std::span<const std::byte> filteredRows,
                             int compressionLevel) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
        libdeflate_alloc_compressor(compressionLevel), libdeflate_free_compressor);
    if (!deflater) throw std::bad_alloc();
    const std::size_t capacity = libdeflate_zlib_compress_bound(deflater.get(), filteredRows.size());
    const auto buffer = std::make_unique_for_overwrite<std::byte[]>(capacity);
    const std::span<const std::byte> compressed(
        buffer.get(),
        libdeflate_zlib_compress(deflater.get(), filteredRows.data(), filteredRows.size(), buffer.get(), capacity));

    file.reserve(file.size() + compressed.size() + 128);
    for (std::size_t at = 0; at < compressed.size(); at += longestChunk)
        appendChunk(file, "IDAT", compressed.subspan(at, std::min(longestChunk, compressed.size() - at)));
    appendChunk(file, "IEND", {});
}

std::vector<std::byte> encodePng(const Image& image) {
#if SHEAF_WITH_SPNG
    // libdeflate needs all filtered rows at once.
    constexpr std::size_t largestCopy = std::size_t{128} << 20;
    if (image.format().totalBytes() > largestCopy) return encodePngWithSpng(image);
#endif
    constexpr std::array colorTypeByChannels{0, 4, 2, 6};
    std::vector<std::byte> header;
    appendBigEndian(header, std::size_t(image.width()));
    appendBigEndian(header, std::size_t(image.height()));
    const int bitDepth = image.format().type == ChannelType::UInt16 ? 16 : 8;
    for (const int field : {bitDepth, colorTypeByChannels[image.format().channels - 1], 0, 0, 0})
        header.push_back(static_cast<std::byte>(field));

    std::vector<std::byte> file;
    for (const char c : png::signature) file.push_back(static_cast<std::byte>(c));
    png::appendChunk(file, "IHDR", header);
    // The command replaces no picture that lacks this, unless the user has named it.
    constexpr std::string_view software("Software\0Sheaf", 14);
    png::appendChunk(file, "tEXt", std::as_bytes(std::span(software)));
    const std::vector<std::uint8_t> rows = filterRows(image);
    png::appendPixelsAndEnd(file, std::as_bytes(std::span(rows)), quickCompression);
    return file;
}

} // namespace sheaf
