#include "loaders/image/image_loader.hpp"

#include <sheaf/core/color.hpp>
#include <sheaf/resource/save_context.hpp>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "loaders/image/codecs.hpp"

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

/// An RGBA image of another channel type, each pixel passed through `convert`.
template <class Pixel, class Convert>
Image converted(const Image& image, ChannelType type, const Convert& convert) {
    std::vector<Pixel> pixels;
    pixels.reserve(std::size_t(image.width()) * std::size_t(image.height()));
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) pixels.push_back(convert(image.pixel(x, y)));
    return {{image.width(), image.height(), 4, type}, std::as_bytes(std::span(pixels))};
}

bool isWithin(const glm::vec4& pixel, float highest) {
    return glm::all(glm::greaterThanEqual(pixel, glm::vec4(0))) &&
           glm::all(glm::lessThanEqual(pixel, glm::vec4(highest)));
}

std::vector<std::byte> savePng(const Image& image, SaveContext& context) {
    if (image.format().type != ChannelType::Float32) return encodePng(image);
    if (anyPixel(image, [](const glm::vec4& pixel) { return !isWithin(pixel, 1); }))
        context.drop("values outside 0 to 1 (.hdr holds brighter ones)");
    return encodePng(converted<glm::u16vec4>(image, ChannelType::UInt16, [](glm::vec4 pixel) {
        for (int i = 0; i < 4; ++i) pixel[i] = std::fmin(std::fmax(pixel[i], 0.0f), 1.0f);
        const glm::vec4 encoded(linearToSrgb(pixel.r), linearToSrgb(pixel.g), linearToSrgb(pixel.b), pixel.a);
        return glm::u16vec4(encoded * 65535.0f + 0.5f);
    }));
}

std::vector<std::byte> saveHdr(const Image& image, SaveContext& context) {
    if (anyPixel(image, [](const glm::vec4& pixel) { return pixel.a != 1; })) context.drop("an image's alpha");
    if (anyPixel(image, [](const glm::vec4& pixel) { return !isWithin(pixel, 1e38f); }))
        context.drop("pixels that are negative or not finite");
    if (image.format().type == ChannelType::Float32) return encodeHdr(image);
    return encodeHdr(converted<glm::vec4>(image, ChannelType::Float32, [](const glm::vec4& pixel) {
        return glm::vec4(srgbToLinear(glm::vec3(pixel)), 1);
    }));
}

class ImageLoader final : public IResourceLoader {
public:
    [[nodiscard]] std::type_index resourceType() const override { return typeid(Image); }

    // Images are misnamed so often that only their contents count.
    [[nodiscard]] bool canLoad(std::string_view /*extension*/, const FileData& /*data*/) const override { return true; }

    [[nodiscard]] std::shared_ptr<IResource> load(const FileData& data, LoadContext& context) const override {
        if (auto image = decodeHdr(data, context.limits())) return image;
        return decodeWithStb(data, context.limits());
    }

    [[nodiscard]] bool canSave(std::string_view extension) const override {
        return extension == ".png" || extension == ".hdr";
    }

    [[nodiscard]] std::vector<std::byte> save(const IResource& resource, SaveContext& context) const override {
        const auto& image = static_cast<const Image&>(resource);
        return lowerExtension(context.path()) == ".hdr" ? saveHdr(image, context) : savePng(image, context);
    }
};

} // namespace

void checkImageLimits(const ImageFormat& format, std::string_view kind, const Limits& limits) {
    const std::string size = concat("the ", kind, " image has ", format.width, 'x', format.height, " pixels");
    if (format.width <= 0 || format.height <= 0) fail(ErrorCode::InvalidData, size);
    const std::uint64_t pixels = std::uint64_t(format.width) * std::uint64_t(format.height);
    if (std::max(format.width, format.height) > limits.imageSide)
        fail(ErrorCode::LimitExceeded, size, ", and the limit is ", limits.imageSide, " a side (Limits::imageSide)");
    if (pixels > limits.imagePixels)
        fail(ErrorCode::LimitExceeded, size, ", and the limit is ", limits.imagePixels, " (Limits::imagePixels)");
    if (format.totalBytes() > limits.decodedBytes)
        fail(ErrorCode::LimitExceeded, size, ", and the limit is ", limits.decodedBytes,
             " bytes (Limits::decodedBytes)");
}

void Codec::checkSize(const ImageFormat& format, std::size_t fileBytes, const Limits& limits) const {
    checkImageLimits(format, name, limits);
    if (std::uint64_t(format.width) * std::uint64_t(format.height) / pixelsPerByte > fileBytes)
        fail(ErrorCode::InvalidData, "the ", name, " image has ", format.width, 'x', format.height, " pixels, which ",
             fileBytes, " bytes cannot hold; the file may be incomplete");
}

std::shared_ptr<const IResourceLoader> makeImageLoader() {
    return std::make_shared<ImageLoader>();
}

} // namespace sheaf
