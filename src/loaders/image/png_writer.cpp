#include "loaders/image/codecs.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

namespace sheaf {
namespace {

using Bytes = std::vector<std::byte>;
using Row = std::vector<std::uint8_t>;

/// Higher levels take several times as long for a few percent.
constexpr int compressionLevel = 2;
constexpr std::size_t longestChunk = std::size_t{1} << 30;

void appendBigEndian(Bytes& bytes, std::size_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(static_cast<std::byte>(value >> shift));
}

void appendChunk(Bytes& file, std::string_view type, std::span<const std::byte> contents) {
    appendBigEndian(file, contents.size());
    const std::size_t start = file.size();
    for (const char c : type) file.push_back(static_cast<std::byte>(c));
    file.insert(file.end(), contents.begin(), contents.end());
    appendBigEndian(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

/// Written in 16 bits and without branches, so that loops over it are vectorised.
std::uint8_t paeth(std::int16_t left, std::int16_t up, std::int16_t corner) {
    const auto distance = [](int value) {
        const auto narrow = static_cast<std::int16_t>(value);
        return std::max(narrow, static_cast<std::int16_t>(-narrow));
    };
    const std::int16_t toLeft = distance(up - corner), toUp = distance(left - corner);
    const std::int16_t toCorner = distance(left + up - 2 * corner);
    const std::int16_t other = toUp <= toCorner ? up : corner;
    return static_cast<std::uint8_t>(toLeft <= std::min(toUp, toCorner) ? left : other);
}

/// Each row as its difference from the Paeth prediction, which suits renders and photographs alike.
Row filterRows(const Image& image) {
    constexpr std::uint8_t paethFilter = 4;
    const std::size_t step = image.format().pixelBytes(), length = image.format().rowBytes();
    const bool swapsBytes = image.format().type == ChannelType::UInt16 && std::endian::native == std::endian::little;
    const auto* source = reinterpret_cast<const std::uint8_t*>(image.pixels().data());

    Row filtered((length + 1) * std::size_t(image.height()));
    // Both rows start with one pixel of zeros, which is what lies left of the image.
    Row current(step + length), previous(step + length);
    for (std::size_t y = 0; y < std::size_t(image.height()); ++y) {
        std::copy_n(source + y * length, length, &current[step]);
        for (std::size_t i = step; swapsBytes && i < current.size(); i += 2) std::swap(current[i], current[i + 1]);
        std::uint8_t* out = &filtered[y * (length + 1)];
        *out++ = paethFilter;
        const std::uint8_t *row = current.data(), *above = previous.data();
        for (std::size_t i = 0; i < length; ++i)
            out[i] = static_cast<std::uint8_t>(row[i + step] - paeth(row[i], above[i + step], above[i]));
        current.swap(previous);
    }
    return filtered;
}

} // namespace

std::vector<std::byte> encodePng(const Image& image) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
        libdeflate_alloc_compressor(compressionLevel), libdeflate_free_compressor);
    if (!deflater) throw std::bad_alloc();
    const Row rows = filterRows(image);
    const std::size_t capacity = libdeflate_zlib_compress_bound(deflater.get(), rows.size());
    const auto buffer = std::make_unique_for_overwrite<std::byte[]>(capacity);
    const std::span<const std::byte> compressed(
        buffer.get(), libdeflate_zlib_compress(deflater.get(), rows.data(), rows.size(), buffer.get(), capacity));

    constexpr std::array colorTypeByChannels{0, 4, 2, 6};
    Bytes header;
    appendBigEndian(header, std::size_t(image.width()));
    appendBigEndian(header, std::size_t(image.height()));
    const int bitDepth = image.format().type == ChannelType::UInt16 ? 16 : 8;
    for (const int field : {bitDepth, colorTypeByChannels[image.format().channels - 1], 0, 0, 0})
        header.push_back(static_cast<std::byte>(field));

    Bytes file;
    file.reserve(compressed.size() + 128);
    for (const char c : std::string_view("\x89PNG\r\n\x1A\n")) file.push_back(static_cast<std::byte>(c));
    appendChunk(file, "IHDR", header);
    // The command replaces no picture that lacks this, unless the user has named it.
    constexpr std::string_view software("Software\0Sheaf", 14);
    appendChunk(file, "tEXt", std::as_bytes(std::span(software)));
    for (std::size_t at = 0; at < compressed.size(); at += longestChunk)
        appendChunk(file, "IDAT", compressed.subspan(at, std::min(longestChunk, compressed.size() - at)));
    appendChunk(file, "IEND", {});
    return file;
}

} // namespace sheaf
