#include "core/at_end.hpp"
#include "core/text.hpp"
#include "loaders/image/codecs.hpp"
#include "loaders/image/image_plan.hpp"

#include <csetjmp>
#include <cstdio>

// They need <cstdio> first, and each other in this order.
#include <jpeglib.h>

#include <jerror.h>

namespace sheaf {
namespace {

/// Turns libjpeg's failures into exceptions, which must not pass through its own frames.
class JpegErrors : public jpeg_error_mgr {
public:
    JpegErrors() : jpeg_error_mgr() {
        jpeg_std_error(this);
        error_exit = leave;
        // It warns of spare bytes and the like, which do no harm, and of a file that is cut short.
        emit_message = [](j_common_ptr codec, int /*level*/) {
            if (codec->err->msg_code == JWRN_JPEG_EOF) leave(codec);
        };
    }

    /// `calls` must have no variables that need destroying.
    template <class Calls>
    void guard(const Calls& calls) {
        if (setjmp(exit_) == 0) return calls();
        if (msg_code == JWRN_JPEG_EOF) failAsCutShort("JPEG");
        fail(ErrorCode::InvalidData, "cannot process the JPEG image: ", message_.data());
    }

    [[noreturn]] static void leave(j_common_ptr codec) {
        auto& errors = static_cast<JpegErrors&>(*codec->err);
        errors.format_message(codec, errors.message_.data());
        std::longjmp(errors.exit_, 1);
    }

private:
    std::jmp_buf exit_{};
    std::array<char, JMSG_LENGTH_MAX> message_{};
};

/// Each scan of a progressive file goes over the whole image, however few bytes it has.
void limitScans(j_common_ptr codec) {
    constexpr int mostScans = 100;
    if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number <= mostScans) return;
    codec->err->msg_code = JERR_BAD_PROGRESSION;
    JpegErrors::leave(codec);
}

/// Adobe's programs, which write nearly all such files, store each ink inverted.
void inksToRgb(std::span<const JSAMPLE> inks, bool areInverted, std::byte* rgb) {
    const auto light = [&](std::size_t at) { return areInverted ? inks[at] : 255 - inks[at]; };
    for (std::size_t at = 0; at < inks.size(); at += 4)
        for (std::size_t channel = 0; channel < 3; ++channel)
            *rgb++ = static_cast<std::byte>((light(at + channel) * light(at + 3) + 127) / 255);
}

} // namespace

std::shared_ptr<Image> decodeJpegWithLibjpeg(const FileData& data, LoadContext& context) {
    JpegErrors errors;
    jpeg_progress_mgr progress{.progress_monitor = limitScans};
    jpeg_decompress_struct decoder{.err = &errors};
    const AtEnd end([&] { jpeg_destroy_decompress(&decoder); });
    errors.guard([&] {
        jpeg_create_decompress(&decoder);
        decoder.progress = &progress;
        jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(data.bytes.data()),
                     static_cast<unsigned long>(data.bytes.size()));
        jpeg_read_header(&decoder, TRUE);
    });
    const int channels = decoder.num_components == 1 ? 1 : 3;
    const ImagePlan plan({clampSide(decoder.image_width), clampSide(decoder.image_height), channels}, "JPEG", context);
    plan.checkFileSize(data.bytes.size(), plan.storedPixels() / mostJpegPixelsPerByte);
    const bool hasInks = decoder.out_color_space == JCS_CMYK;
    if (!hasInks && decoder.num_components != channels)
        fail(ErrorCode::Unsupported, "the JPEG image has ", decoder.num_components, " channels; save it as RGB");

    // A progressive file is held whole, as a coefficient for each sample. The limit allows for four samples to a pixel.
    if (jpeg_has_multiple_scans(&decoder) != FALSE) {
        std::uint64_t samples = 0;
        for (const jpeg_component_info& part : std::span(decoder.comp_info, std::size_t(decoder.num_components)))
            samples += std::uint64_t{part.downsampled_width} * part.downsampled_height;
        plan.checkHeldAtOnce(samples / 4, data.bytes.size(), "save it as baseline JPEG");
    }
    errors.guard([&] { jpeg_start_decompress(&decoder); });

    std::vector<JSAMPLE> inks(hasInks ? 4 * std::size_t(decoder.image_width) : 0);
    return plan.collect([&](int /*y*/, std::byte* row) {
        JSAMPROW samples = hasInks ? inks.data() : reinterpret_cast<JSAMPROW>(row);
        errors.guard([&] { jpeg_read_scanlines(&decoder, &samples, 1); });
        inksToRgb(inks, decoder.saw_Adobe_marker != FALSE, row);
    });
}

std::vector<std::byte> encodeJpegWithLibjpeg(const Image& image, int quality) {
    JpegErrors errors;
    jpeg_compress_struct encoder{.err = &errors};
    // libjpeg writes to this piece again and again, and each time that it is full, it joins the file.
    struct Destination : jpeg_destination_mgr {
        std::array<std::byte, 16384> piece;
        std::vector<std::byte> file;

        static boolean flush(j_compress_ptr codec, std::size_t unused) {
            auto& self = static_cast<Destination&>(*codec->dest);
            self.file.insert(self.file.end(), self.piece.begin(), self.piece.end() - std::ptrdiff_t(unused));
            self.next_output_byte = reinterpret_cast<JOCTET*>(self.piece.data());
            self.free_in_buffer = self.piece.size();
            return TRUE;
        }
    } destination{};
    destination.init_destination = [](j_compress_ptr codec) { Destination::flush(codec, sizeof(Destination::piece)); };
    destination.empty_output_buffer = [](j_compress_ptr codec) { return Destination::flush(codec, 0); };
    destination.term_destination = [](j_compress_ptr codec) { Destination::flush(codec, codec->dest->free_in_buffer); };

    const AtEnd end([&] { jpeg_destroy_compress(&encoder); });
    const std::span<const std::byte> pixels = image.pixels();
    errors.guard([&] {
        jpeg_create_compress(&encoder);
        encoder.dest = &destination;
        encoder.image_width = image.width();
        encoder.image_height = image.height();
        encoder.input_components = image.format().channels;
        encoder.in_color_space = image.format().channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
        jpeg_set_defaults(&encoder);
        jpeg_set_quality(&encoder, quality, TRUE);
        // As in stb_image_write, colour is kept at full size above the usual quality.
        if (quality > 90) encoder.comp_info[0].h_samp_factor = encoder.comp_info[0].v_samp_factor = 1;
        jpeg_start_compress(&encoder, TRUE);
        for (std::size_t at = 0; at < pixels.size(); at += image.format().rowBytes()) {
            auto* row = reinterpret_cast<JSAMPROW>(const_cast<std::byte*>(&pixels[at]));
            jpeg_write_scanlines(&encoder, &row, 1);
        }
        jpeg_finish_compress(&encoder);
    });
    return std::move(destination.file);
}

} // namespace sheaf
