#include "loaders/image/image_saving.hpp"

#include <sheaf/core/color.hpp>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "loaders/image/codecs.hpp"
#include "loaders/image/pixel_edits.hpp"

#include <cmath>

namespace sheaf {
namespace {

template <class Predicate>
bool anyPixel(const Image& image, const Predicate& holds) {
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            if (holds(image.pixel(x, y))) return true;
    return false;
}

bool isWithin(const glm::vec4& pixel, float highest) {
    return glm::all(glm::greaterThanEqual(pixel, glm::vec4(0))) &&
           glm::all(glm::lessThanEqual(pixel, glm::vec4(highest)));
}

/// Floats are linear, and integers are taken for sRGB.
Image withType(const Image& image, ChannelType type, SaveContext& context) {
    if (image.format().type == type) return {image.format(), image.pixels(), nullptr};
    const bool wasFloat = image.format().type == ChannelType::Float32;
    if (wasFloat && anyPixel(image, [](const glm::vec4& pixel) { return !isWithin(pixel, 1); }))
        context.drop("values outside 0 to 1 (.exr and .hdr hold brighter ones)");
    ImageFormat format = image.format();
    format.type = type;
    return paintImage(format, [&](int x, int y) {
        glm::vec4 pixel = image.pixel(x, y);
        if (type == ChannelType::Float32) return glm::vec4(srgbToLinear(glm::vec3(pixel)), pixel.a);
        for (int channel = 0; wasFloat && channel < 3; ++channel)
            pixel[channel] = linearToSrgb(std::fmax(pixel[channel], 0.0f));
        return pixel;
    });
}

/// Grey or RGB.
Image withoutAlpha(const Image& image, SaveContext& context) {
    if (!isOpaque(image)) context.drop("an image's alpha");
    return withChannels(image, image.format().channels < 3 ? 1 : 3);
}

int qualityOf(const SaveContext& context) {
    const int quality = context.options().quality;
    if (quality < 1 || quality > 100) fail(ErrorCode::Unsupported, "the quality runs from 1 to 100, not ", quality);
    return quality;
}

void checkSides(const Image& image, std::string_view kind, int longest) {
    if (std::max(image.width(), image.height()) > longest)
        fail(ErrorCode::Unsupported, kind, " holds at most ", longest, " pixels a side, not ", image.width(), 'x',
             image.height(), "; save the image as .png");
}

std::vector<std::byte> savePng(const Image& image, SaveContext& context) {
    return encodePng(withType(image, std::min(image.format().type, ChannelType::UInt16), context));
}

std::vector<std::byte> saveJpeg(const Image& image, SaveContext& context) {
    checkSides(image, "JPEG", 65500);
    return encodeJpeg(withType(withoutAlpha(image, context), ChannelType::UInt8, context), qualityOf(context));
}

std::vector<std::byte> saveHdr(const Image& image, SaveContext& context) {
    const Image opaque = withoutAlpha(image, context);
    if (anyPixel(opaque, [](const glm::vec4& pixel) { return !isWithin(pixel, 1e38f); }))
        context.drop("pixels that are negative or not finite");
    return encodeHdr(withType(opaque, ChannelType::Float32, context));
}

std::vector<std::byte> saveDds(const Image& image, SaveContext& /*context*/) {
    const Blocks* blocks = image.blocks();
    if (blocks && !blocks->file.empty() && blocks->fileExtension == ".dds")
        return {blocks->file.begin(), blocks->file.end()};
    return encodeDds(withChannels(image, image.format().channels == 2 ? 4 : image.format().channels));
}

#if SHEAF_WITH_WEBP
std::vector<std::byte> saveWebp(const Image& image, SaveContext& context) {
    checkSides(image, "WebP", 16383);
    const Image colored = withChannels(image, isOpaque(image) ? 3 : 4);
    return encodeWebp(withType(colored, ChannelType::UInt8, context), qualityOf(context));
}
#endif

#if SHEAF_WITH_EXR
std::vector<std::byte> saveExr(const Image& image, SaveContext& context) {
    return encodeExr(withType(image, ChannelType::Float32, context));
}
#endif

struct ImageSaver {
    std::string_view extension;
    std::vector<std::byte> (*save)(const Image& image, SaveContext& context);
};

constexpr ImageSaver imageSavers[] = {
    {".png", savePng},   {".jpg", saveJpeg}, {".jpeg", saveJpeg}, {".hdr", saveHdr}, {".dds", saveDds},
#if SHEAF_WITH_WEBP
    {".webp", saveWebp},
#endif
#if SHEAF_WITH_EXR
    {".exr", saveExr},
#endif
};

} // namespace

bool canSaveImage(std::string_view extension) {
    return std::ranges::count(imageSavers, extension, &ImageSaver::extension) > 0;
}

std::vector<std::byte> saveImage(const Image& image, SaveContext& context) {
    const std::string extension = lowerExtension(context.path());
    const ImageSaver* saver = std::ranges::find(imageSavers, extension, &ImageSaver::extension);
    if (saver == std::end(imageSavers)) fail(ErrorCode::UnknownFormat, "no image is saved as \"", extension, '"');
    return saver->save(image, context);
}

} // namespace sheaf
