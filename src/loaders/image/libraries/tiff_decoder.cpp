#include "core/at_end.hpp"
#include "core/text.hpp"
#include "loaders/common/byte_order.hpp"
#include "loaders/image/codecs.hpp"
#include "loaders/image/image_plan.hpp"
#include "loaders/image/libraries/tiff_file.hpp"
#include "loaders/image/pixel_edits.hpp"

#include <glm/gtc/packing.hpp>

namespace sheaf {
namespace {

/// What the tags say.
struct TiffLayout {
    explicit TiffLayout(const TiffFile& file)
        : width(clampSide(file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH))),
          height(clampSide(file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH))),
          samples(file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL)),
          bits(file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)),
          numberKind(file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT)),
          colorKind(
              file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB)),
          hasPlanes(samples > 1 && file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
          hasTiles(TIFFIsTiled(file.get()) != 0) {
        const auto rowsPerStrip = std::min<std::int64_t>(file.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), height);
        pieceWidth = hasTiles ? clampSide(file.field<std::uint32_t>(TIFFTAG_TILEWIDTH)) : width;
        pieceHeight = clampSide(hasTiles ? file.field<std::uint32_t>(TIFFTAG_TILELENGTH) : rowsPerStrip);
        file.check(pieceWidth > 0 && pieceHeight > 0);

        std::uint16_t extraCount = 0, *extraKinds = nullptr;
        TIFFGetFieldDefaulted(file.get(), TIFFTAG_EXTRASAMPLES, &extraCount, &extraKinds);
        hasExtra = extraCount > 0;
        isMultiplied = hasExtra && extraKinds[0] == EXTRASAMPLE_ASSOCALPHA;
    }

    /// Whether the samples are grey or RGB, in a size that an image has or can be given.
    [[nodiscard]] bool isPlain() const {
        const bool isGreyOrRgb = colorKind == PHOTOMETRIC_MINISBLACK || (colorKind == PHOTOMETRIC_RGB && samples >= 3);
        if (numberKind == SAMPLEFORMAT_IEEEFP) return isGreyOrRgb && (bits == 16 || bits == 32 || bits == 64);
        return isGreyOrRgb && numberKind == SAMPLEFORMAT_UINT && (bits == 8 || bits == 16 || bits == 32);
    }

    /// How many pixels a row of strips or tiles has, counting those beyond the edge.
    [[nodiscard]] std::uint64_t bandPixels() const { return std::uint64_t(std::max(width, pieceWidth)) * pieceHeight; }

    int width, height, samples, bits, numberKind, colorKind;
    bool hasPlanes, hasTiles;
    /// Of a strip or a tile.
    int pieceWidth = 0, pieceHeight = 0;
    bool hasExtra = false, isMultiplied = false;
};

/// Reads plain samples at their own depth, a row of strips or tiles at a time.
class TiffSampleReader {
public:
    TiffSampleReader(const TiffFile& file, const TiffLayout& layout) : file_(file), layout_(layout) {
        const bool isFloat = layout.numberKind == SAMPLEFORMAT_IEEEFP;
        format_ = {layout.width, layout.height, std::min(layout.samples, layout.colorKind == PHOTOMETRIC_RGB ? 4 : 2),
                   isFloat            ? ChannelType::Float32
                   : layout.bits == 8 ? ChannelType::UInt8
                                      : ChannelType::UInt16};
        // One strip may be the whole image, but unless it is in planes, its rows can be had one by one.
        if (goesByRows()) layout_.pieceHeight = 1;
    }

    [[nodiscard]] std::shared_ptr<Image> read(LoadContext& context) {
        const ImagePlan plan(format_, "TIFF", context);
        const int pixelsWorthOfSamples = (samplesInPiece() - 1) / 4 + 1;
        plan.checkHeldAtOnce(layout_.bandPixels(), file_.size(), "save it in smaller strips or tiles");
        plan.checkHeldAtOnce(layout_.bandPixels() * pixelsWorthOfSamples, file_.size(), "save it with fewer channels");
        piece_ = allocatePixels(pieceRowBytes() * layout_.pieceHeight);
        band_ = allocatePixels(format_.rowBytes() * std::min(layout_.pieceHeight, layout_.height));
        return plan.collect([&](int y, std::byte* row) {
            const int rowInBand = y % layout_.pieceHeight;
            if (rowInBand == 0) readBand(y);
            std::memcpy(row, band_.get() + rowInBand * format_.rowBytes(), format_.rowBytes());
        });
    }

private:
    [[nodiscard]] bool goesByRows() const { return !layout_.hasTiles && !layout_.hasPlanes; }
    [[nodiscard]] int samplesInPiece() const { return layout_.hasPlanes ? 1 : layout_.samples; }
    [[nodiscard]] std::size_t piecePixelBytes() const { return std::size_t(samplesInPiece()) * layout_.bits / 8; }
    [[nodiscard]] std::size_t pieceRowBytes() const { return piecePixelBytes() * layout_.pieceWidth; }

    void readBand(int top) {
        const int rows = std::min(layout_.pieceHeight, layout_.height - top);
        for (int plane = 0; plane < (layout_.hasPlanes ? format_.channels : 1); ++plane) {
            for (std::int64_t left = 0; left < layout_.width; left += layout_.pieceWidth) {
                readPiece(static_cast<std::uint32_t>(left), top, static_cast<std::uint16_t>(plane), rows);
                const auto columns = static_cast<int>(std::min<std::int64_t>(layout_.pieceWidth, layout_.width - left));
                std::byte* corner = band_.get() + left * format_.pixelBytes() + plane * channelBytes();
                for (int y = 0; y < rows; ++y)
                    copyRow(piece_.get() + y * pieceRowBytes(), columns, corner + y * format_.rowBytes());
            }
        }
    }

    void readPiece(std::uint32_t left, std::uint32_t top, std::uint16_t plane, int rows) {
        TIFF* tiff = file_.get();
        const auto size = static_cast<tmsize_t>(pieceRowBytes() * rows);
        if (goesByRows())
            file_.check(TIFFScanlineSize(tiff) == size && TIFFReadScanline(tiff, piece_.get(), top, 0) == 1);
        else if (layout_.hasTiles)
            file_.check(TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), piece_.get(), size) ==
                        size);
        else
            file_.check(TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), piece_.get(), size) == size);
    }

    [[nodiscard]] std::size_t channelBytes() const { return format_.pixelBytes() / format_.channels; }

    void copyRow(const std::byte* from, int columns, std::byte* to) const {
        const std::size_t sampleBytes = layout_.bits / 8;
        if (samplesInPiece() == format_.channels && sampleBytes == channelBytes()) {
            std::memcpy(to, from, columns * format_.pixelBytes());
            return;
        }
        const int count = std::min(samplesInPiece(), format_.channels);
        for (int x = 0; x < columns; ++x, from += piecePixelBytes(), to += format_.pixelBytes())
            for (int i = 0; i < count; ++i) copySample(from + i * sampleBytes, to + i * channelBytes());
    }

    void copySample(const std::byte* from, std::byte* to) const {
        const auto store = [&](auto value) { std::memcpy(to, &value, sizeof(value)); };
        constexpr std::endian native = std::endian::native;
        if (std::size_t(layout_.bits / 8) == channelBytes())
            std::memcpy(to, from, channelBytes());
        else if (layout_.bits == 16)
            store(glm::unpackHalf1x16(readNumber<std::uint16_t>(from, native)));
        else if (layout_.bits == 32)
            store(static_cast<std::uint16_t>(readNumber<std::uint32_t>(from, native) >> 16));
        else
            store(static_cast<float>(readNumber<double>(from, native)));
    }

    const TiffFile& file_;
    TiffLayout layout_;
    ImageFormat format_;
    std::shared_ptr<std::byte[]> piece_, band_;
};

/// Palettes, inks, YCbCr, few bits and the rest, which libtiff turns into 8-bit RGB that is multiplied by any alpha.
std::shared_ptr<Image> readTiffAsRgb(const TiffFile& file, const TiffLayout& layout, LoadContext& context) {
    const ImagePlan plan({layout.width, layout.height, layout.hasExtra ? 4 : 3}, "TIFF", context);
    plan.checkHeldAtOnce(layout.bandPixels(), file.size(), "save it in smaller strips or tiles");
    std::array<char, 1024> reason{};
    TIFFRGBAImage reader{};
    if (TIFFRGBAImageBegin(&reader, file.get(), 1, reason.data()) == 0)
        fail(ErrorCode::Unsupported, "this kind of TIFF image cannot be read (", reason.data(), "); save it as RGB");
    const AtEnd end([&] { TIFFRGBAImageEnd(&reader); });
    reader.req_orientation = reader.orientation;

    const int bandHeight = std::min(layout.pieceHeight, layout.height), channels = plan.stored().channels;
    const auto band = std::make_unique_for_overwrite<std::uint32_t[]>(std::size_t(layout.width) * bandHeight);
    return plan.collect([&](int y, std::byte* row) {
        if (y % bandHeight == 0) {
            reader.row_offset = y;
            file.check(TIFFRGBAImageGet(&reader, band.get(), layout.width, std::min(bandHeight, layout.height - y)) !=
                       0);
        }
        for (const std::uint32_t pixel : std::span(&band[std::size_t(y % bandHeight) * layout.width], layout.width))
            for (int channel = 0; channel < channels; ++channel)
                *row++ = static_cast<std::byte>(pixel >> (8 * channel));
    });
}

Orientation orientationOfTiff(const TiffFile& file) {
    // From 1, the first pixel is at the top left, top right, bottom right, bottom left; and the same with rows upright.
    const int number = (file.field<std::uint16_t>(TIFFTAG_ORIENTATION) + 7) % 8, corner = number % 4;
    return {.transposes = number >= 4, .mirrorsX = corner == 1 || corner == 2, .mirrorsY = corner >= 2};
}

} // namespace

std::shared_ptr<Image> decodeTiff(const FileData& data, LoadContext& context) {
    const TiffFile file(data.bytes);
    const TiffLayout layout(file);
    std::shared_ptr<Image> image =
        layout.isPlain() ? TiffSampleReader(file, layout).read(context) : readTiffAsRgb(file, layout, context);
    if (layout.isPlain() ? layout.isMultiplied : layout.hasExtra) image = dividedByAlpha(*image);
    return oriented(opaqueIfInvisible(std::move(image)), orientationOfTiff(file));
}

} // namespace sheaf
