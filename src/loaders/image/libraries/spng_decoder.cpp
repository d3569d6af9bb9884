#include "core/text.hpp"
#include "loaders/image/codecs.hpp"
#include "loaders/image/image_plan.hpp"

#include <spng.h>

#include <cstring>

namespace sheaf {
namespace {

/// Reads a PNG file row by row.
class SpngReader {
public:
    SpngReader(std::span<const std::byte> file, const ImageFormat& format) : format_(format) {
        if (!context_) throw std::bad_alloc();
        // Checksums are not looked at in smaller images either.
        check(spng_set_crc_action(context_.get(), SPNG_CRC_USE, SPNG_CRC_USE));
        check(spng_set_png_buffer(context_.get(), file.data(), file.size()));
        check(spng_get_ihdr(context_.get(), &header_));

        // libspng gives any file as RGBA, and only some in fewer channels.
        const bool isDeep = format.type == ChannelType::UInt16;
        int layout = isDeep ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8;
        if (!isDeep && format.channels % 2 != 0) {
            layout = format.channels == 1 ? SPNG_FMT_G8 : SPNG_FMT_RGB8;
            given_.channels = format.channels;
        }
        row_.resize(given_.rowBytes());
        check(spng_decode_image(context_.get(), nullptr, 0, layout, SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
    }

    [[nodiscard]] bool isInterlaced() const { return header_.interlace_method != 0; }

    void readRow(std::byte* row) {
        if (given_ == format_) return decodeInto(row);
        decodeInto(row_.data());
        for (int x = 0; x < format_.width; ++x) takePixel(x, row + x * format_.pixelBytes());
    }

    /// An interlaced image has no row whole until its last pass, so one pixel stands for each square of them.
    void sampleInto(std::byte* pixels, const ImageFormat& kept, int factor) {
        // Where each of the seven passes starts in a row, and how far it steps.
        constexpr std::array firstColumn{0, 4, 0, 2, 0, 1, 0}, columnStep{8, 8, 4, 4, 2, 2, 1};
        for (spng_row_info next{}; spng_get_row_info(context_.get(), &next) == 0;) {
            decodeInto(row_.data());
            if (next.row_num % factor != 0) continue;
            std::byte* row = pixels + next.row_num / factor * kept.rowBytes();
            for (int x = firstColumn[next.pass]; x < format_.width; x += columnStep[next.pass])
                if (x % factor == 0) takePixel(x, row + x / factor * kept.pixelBytes());
        }
    }

private:
    static void check(int result) {
        if (result != 0 && result != SPNG_EOI)
            fail(ErrorCode::InvalidData, "cannot decode the PNG image: ", spng_strerror(result));
    }

    void decodeInto(std::byte* row) { check(spng_decode_row(context_.get(), row, row_.size())); }

    void takePixel(int x, std::byte* to) const {
        const std::byte* from = &row_[x * given_.pixelBytes()];
        std::memcpy(to, from, format_.pixelBytes());
        // Grey and alpha are the first and the last of four.
        const std::size_t channelBytes = format_.pixelBytes() / 2;
        if (format_.channels == 2) std::memcpy(to + channelBytes, from + 3 * channelBytes, channelBytes);
    }

    std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context_{spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free};
    spng_ihdr header_{};
    ImageFormat format_, given_{format_.width, format_.height, 4, format_.type};
    std::vector<std::byte> row_;
};

} // namespace

std::shared_ptr<Image> decodePngWithSpng(std::span<const std::byte> file, const ImagePlan& plan) {
    SpngReader reader(file, plan.stored());
    if (!reader.isInterlaced()) return plan.collect([&](int /*y*/, std::byte* row) { reader.readRow(row); });
    plan.announce();
    std::vector<std::byte> pixels(plan.kept().totalBytes());
    reader.sampleInto(pixels.data(), plan.kept(), plan.factor());
    return std::make_shared<Image>(plan.kept(), std::move(pixels));
}

} // namespace sheaf
