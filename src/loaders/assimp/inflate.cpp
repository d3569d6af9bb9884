#include "loaders/assimp/inflate.hpp"

#include "core/text.hpp"
#include "loaders/common/byte_order.hpp"

#define ZLIB_CONST
#include <zlib.h>

namespace sheaf {
namespace {

constexpr std::size_t windowBytes = 32768;

/// Up to one window of a raw deflate stream, which may refer back to the end of `history`.
std::string inflateWindow(std::string_view packed, std::string_view history = {}) {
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

} // namespace

std::string startOfZipEntry(std::string_view archive, std::string_view suffix) {
    constexpr std::string_view signature = "PK\3\4";
    constexpr std::size_t headerBytes = 30;
    for (auto at = archive.find(signature); at != std::string_view::npos; at = archive.find(signature, at + 1)) {
        const std::string_view entry = archive.substr(at);
        if (entry.size() < headerBytes) break;
        const auto field = [&](std::size_t offset) -> std::size_t { return readNumber<std::uint16_t>(&entry[offset]); };
        const std::size_t method = field(8), nameBytes = field(26), dataStart = headerBytes + nameBytes + field(28);
        if (dataStart > entry.size() || !entry.substr(headerBytes, nameBytes).ends_with(suffix)) continue;
        return method == 0 ? std::string(entry.substr(dataStart, windowBytes)) : inflateWindow(entry.substr(dataStart));
    }
    return {};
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
