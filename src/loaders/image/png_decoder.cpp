// The pixels are inflated here, since stb_image's own inflater is slower, and grows its buffer for as long as the data
// asks. Rows of plain pixels then need only their filters undone. Every other kind goes on to stb_image, uncompressed.
#include "core/sizes.hpp"
#include "core/text.hpp"
#include "loaders/common/byte_order.hpp"
#include "loaders/image/codecs.hpp"
#include "loaders/image/image_plan.hpp"
#include "loaders/image/pixel_edits.hpp"
#include "loaders/image/png.hpp"

#include <libdeflate.h>

namespace sheaf {
namespace {

constexpr std::uint64_t bestDeflateRatio = 1032;

/// The chunks that say something about the pixels.
struct PngChunks {
    explicit PngChunks(std::span<const std::byte> file) {
        constexpr std::size_t frameBytes = 12;
        for (std::size_t at = png::signature.size();;) {
            if (at + frameBytes > file.size()) failAsCutShort("PNG");
            const std::size_t length = readNumber<std::uint32_t>(&file[at], std::endian::big);
            if (length > file.size() - at - frameBytes) failAsCutShort("PNG");
            const std::string_view type(reinterpret_cast<const char*>(&file[at + 4]), 4);
            const std::span<const std::byte> contents = file.subspan(at + 8, length);
            if (type == "IEND") return;
            if (type == "IHDR") header = contents;
            if (type == "PLTE") palette = contents;
            if (type == "tRNS") transparency = contents;
            if (type == "IDAT") pieces.push_back(contents);
            if (type == "CgBI") isFromIos = true;
            at += frameBytes + length;
        }
    }

    std::span<const std::byte> header, palette, transparency;
    std::vector<std::span<const std::byte>> pieces;
    /// Xcode rewrites an app's images: blue first, multiplied by alpha, and without zlib's header.
    bool isFromIos = false;
};

[[noreturn]] void failAtPngHeader() {
    fail(ErrorCode::InvalidData, "the PNG header is broken; save the image again");
}

struct PngHeader {
    explicit PngHeader(const PngChunks& chunks) {
        if (chunks.header.size() != 13) failAtPngHeader();
        const std::byte* fields = chunks.header.data();
        const int colorType = std::to_integer<int>(fields[9]);
        constexpr std::array samplesByColorType{1, 0, 3, 1, 2, 0, 4};
        const int samples = colorType < std::ssize(samplesByColorType) ? samplesByColorType[colorType] : 0;
        const auto depth = std::to_integer<unsigned>(fields[8]);
        const bool hasPalette = colorType == 3;
        if (samples == 0 || !std::has_single_bit(depth) || depth > (hasPalette ? 8 : 16)) failAtPngHeader();

        format = {clampSide(readNumber<std::uint32_t>(fields, std::endian::big)),
                  clampSide(readNumber<std::uint32_t>(fields + 4, std::endian::big)), hasPalette ? 3 : samples,
                  depth == 16 ? ChannelType::UInt16 : ChannelType::UInt8};
        const bool addsAlpha = format.channels % 2 != 0 && !chunks.transparency.empty();
        if (addsAlpha) ++format.channels;
        const std::uint64_t rowBits = std::uint64_t(format.width) * samples * depth;
        filteredBytes = (1 + (rowBits + 7) / 8) * std::uint64_t(format.height);
        const bool isInterlaced = fields[12] != std::byte{0};
        isPlain = !hasPalette && !addsAlpha && !isInterlaced && depth >= 8;
    }

    /// Once it is decoded.
    ImageFormat format;
    /// What the pixels inflate to, but for interlacing.
    std::uint64_t filteredBytes = 0;
    /// Whether the rows hold the pixels of `format`, in their order.
    bool isPlain = false;
};

[[noreturn]] void failAtPngPixels() {
    fail(ErrorCode::InvalidData, "cannot decode the PNG image: the compressed pixels are corrupt");
}

struct InflatedPixels {
    InflatedPixels(const PngChunks& chunks, std::size_t expectedBytes) {
        std::size_t total = 0;
        for (const auto& piece : chunks.pieces) total += piece.size();
        const std::size_t zlibHeaderBytes = chunks.isFromIos ? 0 : 2;
        if (total <= zlibHeaderBytes) failAtPngPixels();
        const std::shared_ptr<std::byte[]> joined = allocatePixels(total);
        std::byte* end = joined.get();
        for (const auto& piece : chunks.pieces) end = std::ranges::copy(piece, end).out;

        const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        if (!inflater) throw std::bad_alloc();
        // Interlacing adds filter bytes and padding, and some writers add more. Pages that stay untouched cost nothing.
        const std::size_t capacity = 2 * expectedBytes + 65536;
        memory = allocatePixels(capacity + png::slackBytes);
        const libdeflate_result result = libdeflate_deflate_decompress(
            inflater.get(), joined.get() + zlibHeaderBytes, total - zlibHeaderBytes, memory.get(), capacity, &size);
        if (result != LIBDEFLATE_SUCCESS) failAtPngPixels();
    }

    std::shared_ptr<std::byte[]> memory;
    std::size_t size = 0;
};

std::shared_ptr<Image> unfilterPlainRows(const PngHeader& header, const InflatedPixels& rows) {
    const ImageFormat& format = header.format;
    if (rows.size < header.filteredBytes) failAtPngPixels();
    if (!png::undoFilters(rows.memory.get(), format.rowBytes(), format.height, format.pixelBytes())) failAtPngPixels();
    const std::span pixels(rows.memory.get(), format.totalBytes());
    if (format.type == ChannelType::UInt16 && std::endian::native == std::endian::little)
        for (std::size_t i = 0; i < pixels.size(); i += 2) std::swap(pixels[i], pixels[i + 1]);
    return std::make_shared<Image>(format, pixels, rows.memory);
}

std::vector<std::byte> uncompressedPng(const PngChunks& chunks, const InflatedPixels& rows) {
    const auto signature = std::as_bytes(std::span(png::signature));
    std::vector<std::byte> file(signature.begin(), signature.end());
    png::appendChunk(file, "IHDR", chunks.header);
    if (!chunks.palette.empty()) png::appendChunk(file, "PLTE", chunks.palette);
    if (!chunks.transparency.empty()) png::appendChunk(file, "tRNS", chunks.transparency);
    png::appendPixelsAndEnd(file, {rows.memory.get(), rows.size}, 0);
    return file;
}

std::shared_ptr<Image> undoXcode(const Image& image) {
    return std::make_shared<Image>(paintImage(image.format(), [&](int x, int y) {
        const glm::vec4 stored = image.pixel(x, y);
        return dividedByAlpha({stored.b, stored.g, stored.r, stored.a});
    }));
}

} // namespace

std::shared_ptr<Image> decodePng(const FileData& data, LoadContext& context) {
    const PngChunks chunks(data.bytes);
    const PngHeader header(chunks);
    const ImagePlan plan(header.format, "PNG", context);
    plan.checkFileSize(data.bytes.size(), header.filteredBytes / bestDeflateRatio);
#if SHEAF_WITH_SPNG
    if (plan.factor() > 1 && !chunks.isFromIos) return decodePngWithSpng(data.bytes, plan);
#endif
    plan.checkHeldAtOnce(plan.storedPixels(), data.bytes.size(),
                         chunks.isFromIos ? "save it as a standard PNG" : "build Sheaf with SHEAF_WITH_SPNG");

    std::shared_ptr<Image> image;
    if (header.isPlain) {
        image = unfilterPlainRows(header, InflatedPixels(chunks, toSize(header.filteredBytes)));
    } else {
        const std::vector<std::byte> file =
            uncompressedPng(chunks, InflatedPixels(chunks, toSize(header.filteredBytes)));
        image = decodePngWithStb(file);
    }
    if (chunks.isFromIos && chunks.palette.empty()) image = undoXcode(*image);
    return plan.shrink(std::move(image));
}

} // namespace sheaf
