#include "core/text.hpp"
#include "loaders/image/codecs.hpp"
#include "loaders/image/image_plan.hpp"

#include <webp/decode.h>
#include <webp/encode.h>

namespace sheaf {
namespace {

std::string littleEndian(std::size_t number, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> (8 * i));
    return text;
}

std::string riffChunk(std::string_view type, const std::string& contents) {
    return concat(type, littleEndian(contents.size(), 4), contents, std::string(contents.size() % 2, '\0'));
}

/// The command replaces no picture that does not name Sheaf, unless the user has named it. Only the extended form of
/// the format has room for that, so its header takes the place of any that libwebp wrote.
std::string withCreator(std::string_view file, const Image& image) {
    constexpr std::size_t riffHeaderBytes = 12, extendedHeaderBytes = 18, hasAlpha = 0x10, hasXmp = 0x04;
    std::string_view chunks = file.substr(riffHeaderBytes);
    if (chunks.starts_with("VP8X")) chunks.remove_prefix(extendedHeaderBytes);
    const std::string header = littleEndian(hasXmp | (image.format().channels == 4 ? hasAlpha : 0), 4) +
                               littleEndian(image.width() - 1, 3) + littleEndian(image.height() - 1, 3);
    const std::string xmp =
        R"(<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description )"
        R"(rdf:about="" xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmp:CreatorTool="Sheaf"/></rdf:RDF>)";
    return riffChunk("RIFF", concat("WEBP", riffChunk("VP8X", header), chunks, riffChunk("XMP ", xmp)));
}

} // namespace

std::shared_ptr<Image> decodeWebp(const FileData& data, LoadContext& context) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(data.bytes.data());
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(bytes, data.bytes.size(), &features) != VP8_STATUS_OK)
        fail(ErrorCode::InvalidData, "the WebP header is broken");
    if (features.has_animation != 0) fail(ErrorCode::Unsupported, "the WebP image is animated; save one frame");
    const ImageFormat format{features.width, features.height, features.has_alpha != 0 ? 4 : 3};
    const ImagePlan plan(format, "WebP", context);
    plan.checkHeldAtOnce(plan.storedPixels(), data.bytes.size());

    // The library's own buffer is not cleared first, so a broken file costs only what was decoded.
    const auto decode = format.channels == 4 ? WebPDecodeRGBA : WebPDecodeRGB;
    const std::shared_ptr<std::uint8_t> pixels(decode(bytes, data.bytes.size(), nullptr, nullptr), WebPFree);
    if (!pixels) fail(ErrorCode::InvalidData, "cannot decode the WebP image; the file may be incomplete");
    const auto decoded = std::as_bytes(std::span(pixels.get(), format.totalBytes()));
    return plan.shrink(std::make_shared<Image>(format, decoded, pixels));
}

std::vector<std::byte> encodeWebp(const Image& image, int quality) {
    WebPConfig config;
    WebPPicture picture;
    if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0)
        fail(ErrorCode::Unsupported, "libwebp is not the version that Sheaf was built with");
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> pictureOwner(&picture, WebPPictureFree);
    // Where it is lossless, the quality stands for the effort, and colours are kept even under clear pixels.
    config.lossless = config.exact = picture.use_argb = quality == 100 ? 1 : 0;
    if (quality < 100) config.quality = static_cast<float>(quality);

    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    const std::unique_ptr<WebPMemoryWriter, decltype(&WebPMemoryWriterClear)> writerOwner(&writer,
                                                                                          WebPMemoryWriterClear);
    picture.width = image.width();
    picture.height = image.height();
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &writer;
    const auto importPixels = image.format().channels == 4 ? WebPPictureImportRGBA : WebPPictureImportRGB;
    const auto* pixels = reinterpret_cast<const std::uint8_t*>(image.pixels().data());
    if (importPixels(&picture, pixels, static_cast<int>(image.format().rowBytes())) == 0 ||
        WebPEncode(&config, &picture) == 0)
        fail(ErrorCode::Unsupported, "libwebp cannot encode the image (its error ",
             static_cast<int>(picture.error_code), "); save it as .png");

    const std::string file = withCreator({reinterpret_cast<const char*>(writer.mem), writer.size}, image);
    const auto bytes = std::as_bytes(std::span(file));
    return {bytes.begin(), bytes.end()};
}

} // namespace sheaf
