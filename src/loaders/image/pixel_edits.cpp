#include "loaders/image/pixel_edits.hpp"

#include "core/large_array.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace sheaf {
namespace {

template <class Channel>
void storeChannel(float value, std::byte* to) {
    if constexpr (std::is_integral_v<Channel>)
        value = std::round(std::fmin(std::fmax(value, 0.0f), 1.0f) * std::numeric_limits<Channel>::max());
    const auto stored = static_cast<Channel>(value);
    std::memcpy(to, &stored, sizeof(stored));
}

void storeChannel(float value, ChannelType type, std::byte* to) {
    switch (type) {
    case ChannelType::UInt8: return storeChannel<std::uint8_t>(value, to);
    case ChannelType::UInt16: return storeChannel<std::uint16_t>(value, to);
    case ChannelType::Float32: return storeChannel<float>(value, to);
    }
}

std::size_t channelBytesOf(const ImageFormat& format) {
    return format.pixelBytes() / std::size_t(format.channels);
}

/// Whether the alpha of every pixel is `value`. The image must have one.
bool hasAlphaThroughout(const Image& image, float value) {
    const std::size_t step = image.format().pixelBytes(), width = channelBytesOf(image.format());
    std::array<std::byte, sizeof(float)> wanted{};
    storeChannel(value, image.format().type, wanted.data());
    const std::span<const std::byte> pixels = image.pixels();
    for (std::size_t at = step - width; at < pixels.size(); at += step)
        for (std::size_t i = 0; i < width; ++i)
            if (pixels[at + i] != wanted[i]) return false;
    return true;
}

} // namespace

Image paintImage(const ImageFormat& format, const std::function<glm::vec4(int x, int y)>& pixelAt) {
    std::vector<std::byte> pixels = largeArray<std::byte>(format.totalBytes());
    const std::size_t channelBytes = channelBytesOf(format);
    std::byte* to = pixels.data();
    for (int y = 0; y < format.height; ++y) {
        for (int x = 0; x < format.width; ++x) {
            glm::vec4 pixel = pixelAt(x, y);
            if (format.channels == 2) pixel[1] = pixel.a;
            for (int channel = 0; channel < format.channels; ++channel, to += channelBytes)
                storeChannel(pixel[channel], format.type, to);
        }
    }
    return {format, std::move(pixels)};
}

bool isOpaque(const Image& image) {
    return image.format().channels % 2 != 0 || hasAlphaThroughout(image, 1);
}

Image withChannels(const Image& image, int channels) {
    ImageFormat format = image.format();
    if (format.channels == channels) return {format, image.pixels(), nullptr};
    const bool isRenderedPicture = format.channels == 4 && channels == 3 && format.type == ChannelType::UInt8;
    format.channels = channels;
    if (!isRenderedPicture) return paintImage(format, [&](int x, int y) { return image.pixel(x, y); });

    std::vector<std::byte> pixels(format.totalBytes());
    const std::byte* from = image.pixels().data();
    for (std::size_t i = 0; i < pixels.size() / 3; ++i) std::memcpy(&pixels[3 * i], from + 4 * i, 3);
    return {format, std::move(pixels)};
}

glm::vec4 dividedByAlpha(const glm::vec4& pixel) {
    return pixel.a > 0 ? glm::vec4(glm::vec3(pixel) / pixel.a, pixel.a) : pixel;
}

std::shared_ptr<Image> dividedByAlpha(const Image& image) {
    return std::make_shared<Image>(
        paintImage(image.format(), [&](int x, int y) { return dividedByAlpha(image.pixel(x, y)); }));
}

std::shared_ptr<Image> opaqueIfInvisible(std::shared_ptr<Image> image) {
    if (image->format().channels != 4 || !hasAlphaThroughout(*image, 0)) return image;
    const ImageFormat& format = image->format();
    const std::size_t step = format.pixelBytes();
    std::vector<std::byte> pixels(image->pixels().begin(), image->pixels().end());
    for (std::size_t at = step - channelBytesOf(format); at < pixels.size(); at += step)
        storeChannel(1, format.type, &pixels[at]);
    return std::make_shared<Image>(format, std::move(pixels));
}

std::shared_ptr<Image> oriented(std::shared_ptr<Image> image, const Orientation& orientation) {
    if (!orientation.transposes && !orientation.mirrorsX && !orientation.mirrorsY) return image;
    ImageFormat format = image->format();
    const std::size_t step = format.pixelBytes();
    std::size_t columnStep = step, rowStep = format.rowBytes();
    if (orientation.transposes) {
        std::swap(format.width, format.height);
        std::swap(columnStep, rowStep);
    }
    std::vector<std::byte> pixels = largeArray<std::byte>(format.totalBytes());
    std::byte* to = pixels.data();
    for (int y = 0; y < format.height; ++y) {
        const std::byte* row = &image->pixels()[rowStep * (orientation.mirrorsY ? format.height - 1 - y : y)];
        for (int x = 0; x < format.width; ++x, to += step)
            std::memcpy(to, row + columnStep * (orientation.mirrorsX ? format.width - 1 - x : x), step);
    }
    return std::make_shared<Image>(format, std::move(pixels));
}

} // namespace sheaf
