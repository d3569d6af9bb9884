#include "core/text.hpp"
#include "loaders/image/codecs.hpp"
#include "loaders/image/image_plan.hpp"
#include "loaders/image/pixel_edits.hpp"

#include <avif/avif.h>

#include <bit>

namespace sheaf {
namespace {

void checkAvif(avifResult result, const avifDecoder& decoder) {
    if (result == AVIF_RESULT_OK) return;
    if (result == AVIF_RESULT_TRUNCATED_DATA) failAsCutShort("AVIF");
    if (result == AVIF_RESULT_NO_CODEC_AVAILABLE)
        fail(ErrorCode::Unsupported, "this libavif has no AV1 decoder; build it with dav1d or aom");
    fail(ErrorCode::InvalidData, "cannot decode the AVIF image: ",
         decoder.diag.error[0] != '\0' ? decoder.diag.error : avifResultToString(result));
}

/// The file may ask for quarter turns against the clock, and then for a mirror image.
Orientation orientationOf(const avifImage& image) {
    constexpr Orientation turned[] = {{}, {true, false, true}, {false, true, true}, {true, true, false}};
    Orientation orientation = turned[(image.transformFlags & AVIF_TRANSFORM_IROT) != 0 ? image.irot.angle % 4 : 0];
    if ((image.transformFlags & AVIF_TRANSFORM_IMIR) != 0) {
        // Its one field has had two names.
        bool& mirrors = std::bit_cast<std::uint8_t>(image.imir) == 0 ? orientation.mirrorsY : orientation.mirrorsX;
        mirrors = !mirrors;
    }
    return orientation;
}

ImageFormat formatOfAvif(const avifImage& image, bool hasAlpha) {
    return {clampSide(image.width), clampSide(image.height), hasAlpha ? 4 : 3,
            image.depth > 8 ? ChannelType::UInt16 : ChannelType::UInt8};
}

} // namespace

std::shared_ptr<Image> decodeAvif(const FileData& data, LoadContext& context) {
    const std::unique_ptr<avifDecoder, decltype(&avifDecoderDestroy)> decoder(avifDecoderCreate(), avifDecoderDestroy);
    if (!decoder) throw std::bad_alloc();
    // Older encoders leave out boxes that are now required.
    decoder->strictFlags = AVIF_STRICT_DISABLED;
    decoder->ignoreExif = decoder->ignoreXMP = AVIF_TRUE;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(data.bytes.data());
    checkAvif(avifDecoderSetIOMemory(decoder.get(), bytes, data.bytes.size()), *decoder);
    checkAvif(avifDecoderParse(decoder.get()), *decoder);
    const ImagePlan declared(formatOfAvif(*decoder->image, decoder->alphaPresent != 0), "AVIF", context);
    declared.checkHeldAtOnce(declared.storedPixels(), data.bytes.size());

    // The coded frame has a size of its own.
    decoder->imageSizeLimit = static_cast<std::uint32_t>(
        std::clamp<std::uint64_t>(context.limits().imagePixels, declared.storedPixels(), decoder->imageSizeLimit));
    checkAvif(avifDecoderNextImage(decoder.get()), *decoder);
    const avifImage& frame = *decoder->image;
    const ImageFormat format = formatOfAvif(frame, frame.alphaPlane != nullptr);
    const std::shared_ptr<std::byte[]> pixels = allocatePixels(format.totalBytes());
    avifRGBImage rgb;
    avifRGBImageSetDefaults(&rgb, &frame);
    rgb.format = format.channels == 4 ? AVIF_RGB_FORMAT_RGBA : AVIF_RGB_FORMAT_RGB;
    rgb.depth = format.type == ChannelType::UInt16 ? 16 : 8;
    rgb.pixels = reinterpret_cast<std::uint8_t*>(pixels.get());
    rgb.rowBytes = static_cast<std::uint32_t>(format.rowBytes());
    checkAvif(avifImageYUVToRGB(&frame, &rgb), *decoder);
    auto image = std::make_shared<Image>(format, std::span(pixels.get(), format.totalBytes()), pixels);
    return oriented(declared.shrink(std::move(image)), orientationOf(frame));
}

} // namespace sheaf
