#include "loaders/assimp/inflate.hpp"

#include "core/text.hpp"
#include "loaders/common/byte_order.hpp"

#include <libdeflate.h>
#define ZLIB_CONST
#include <zlib.h>

#include <memory>

namespace sheaf {
namespace {

constexpr std::size_t windowBytes = 32768;

/// Up to one window of a raw deflate stream, which may refer back to the end of `history`.
std::string inflateWindow(std::string_view packed, std::string_view history) {
    std::string plain(windowBytes, '\0');
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
    history.remove_prefix(history.size() - std::min(history.size(), windowBytes));
    if (!history.empty())
        inflateSetDictionary(&stream, reinterpret_cast<const Bytef*>(history.data()),
                             static_cast<uInt>(history.size()));
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(std::min(packed.size(), 2 * windowBytes));
    stream.next_out = reinterpret_cast<Bytef*>(plain.data());
    stream.avail_out = windowBytes;
    inflate(&stream, Z_SYNC_FLUSH);
    inflateEnd(&stream);
    plain.resize(windowBytes - stream.avail_out);
    return plain;
}

/// Of the `size` bytes that a deflate stream should hold, or nothing if it does not.
std::optional<std::uint32_t> checksumInflated(std::string_view packed, std::size_t size) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    const auto plain = std::make_unique_for_overwrite<char[]>(size);
    if (libdeflate_deflate_decompress(inflater.get(), packed.data(), packed.size(), plain.get(), size, nullptr) !=
        LIBDEFLATE_SUCCESS)
        return std::nullopt;
    return libdeflate_crc32(0, plain.get(), size);
}

} // namespace

std::optional<std::string_view> findDamagedZipEntry(std::string_view archive, std::uint64_t maxBytes) {
    constexpr std::size_t endBytes = 22, listingBytes = 46, headerBytes = 30, stored = 0, deflated = 8;
    const auto from = [&](std::size_t offset) { return archive.substr(std::min(offset, archive.size())); };
    const auto u16 = [](std::string_view bytes, std::size_t at) -> std::size_t {
        return readNumber<std::uint16_t>(&bytes[at]);
    };
    const auto u32 = [](std::string_view bytes, std::size_t at) -> std::size_t {
        return readNumber<std::uint32_t>(&bytes[at]);
    };

    const std::string_view end = from(archive.rfind("PK\5\6"));
    if (end.size() < endBytes) return std::nullopt;
    for (std::size_t next = u32(end, 16); from(next).size() >= listingBytes && from(next).starts_with("PK\1\2");) {
        const std::string_view listing = from(next), header = from(u32(listing, 42));
        next += listingBytes + u16(listing, 28) + u16(listing, 30) + u16(listing, 32);
        const std::size_t method = u16(listing, 10), packedSize = u32(listing, 20), size = u32(listing, 24);
        // ZIP64 keeps sizes and offsets elsewhere, and leaves all bits set here.
        const bool isPlain = (u16(listing, 8) & 1) == 0 && packedSize != UINT32_MAX && size != UINT32_MAX;
        if (!isPlain || size > maxBytes || header.size() < headerBytes || (method != stored && method != deflated))
            continue;

        const std::string_view packed =
            from(u32(listing, 42) + headerBytes + u16(header, 26) + u16(header, 28)).substr(0, packedSize);
        const auto checksum =
            method == stored ? libdeflate_crc32(0, packed.data(), packed.size()) : checksumInflated(packed, size);
        if (size > 0 && checksum != u32(listing, 16)) return listing.substr(listingBytes, u16(listing, 28));
    }
    return std::nullopt;
}

std::string inflateMsZip(std::string_view blocks, std::uint64_t maxBytes) {
    // A block is its plain size, its packed size, and then that many bytes: "CK" and a deflate stream.
    std::string plain;
    while (blocks.size() > 6 && blocks.substr(4, 2) == "CK") {
        const std::size_t blockBytes = std::max<std::size_t>(4 + readNumber<std::uint16_t>(&blocks[2]), 6);
        if (plain.size() + windowBytes > maxBytes)
            fail(ErrorCode::LimitExceeded, "expands to more than ", maxBytes, " bytes; raise Limits::decodedBytes");
        plain += inflateWindow(blocks.substr(6, blockBytes - 6), plain);
        blocks.remove_prefix(std::min(blockBytes, blocks.size()));
    }
    return plain;
}

} // namespace sheaf
