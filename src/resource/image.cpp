#include <sheaf/resource/image.hpp>

#include "core/text.hpp"
#include "resource/blocks/block_decoding.hpp"

#include <cstdint>
#include <cstring>
#include <mutex>

namespace sheaf {
namespace {

void checkPixels(const ImageFormat& format, std::size_t byteCount) {
    if (format.width <= 0 || format.height <= 0)
        fail(ErrorCode::InvalidArgument, "an image cannot be ", format.width, 'x', format.height, " pixels");
    if (format.channels < 1 || format.channels > 4)
        fail(ErrorCode::InvalidArgument, "an image has 1 to 4 channels, not ", format.channels);
    // Dividing cannot overflow, as totalBytes() can.
    if (byteCount % format.rowBytes() != 0 || byteCount / format.rowBytes() != std::size_t(format.height))
        fail(ErrorCode::InvalidArgument, "a ", format.width, 'x', format.height, " image with ", format.pixelBytes(),
             " bytes a pixel needs ", format.totalBytes(), " bytes, not ", byteCount);
}

template <class Channel>
glm::vec4 readChannels(const std::byte* pixel, int count) {
    glm::vec<4, Channel> channels(0);
    std::memcpy(&channels.x, pixel, sizeof(Channel) * std::size_t(count));
    return channels;
}

} // namespace

/// Shared by the copies of an image, so that it is decoded once.
struct Image::Compressed {
    Blocks blocks;
    std::once_flag decoding;
    std::vector<std::byte> pixels;
};

Image::Image(const ImageFormat& format, std::vector<std::byte> pixels) : format_(format), pixels_(std::move(pixels)) {
    checkPixels(format_, pixels_.size());
}

Image::Image(const ImageFormat& format, std::span<const std::byte> pixels)
    : Image(format, std::vector(pixels.begin(), pixels.end())) {}

Image::Image(const ImageFormat& format, std::span<const std::byte> pixels, std::shared_ptr<const void> owner)
    : format_(format), borrowed_(pixels), owner_(std::move(owner)) {
    checkPixels(format_, borrowed_.size());
}

Image::Image(Blocks blocks) : format_(decodedFormatOf(blocks)), compressed_(std::make_shared<Compressed>()) {
    checkBlocks(blocks);
    compressed_->blocks = std::move(blocks);
}

const Blocks* Image::blocks() const {
    return compressed_ ? &compressed_->blocks : nullptr;
}

std::span<const std::byte> Image::decodedPixels() const {
    std::call_once(compressed_->decoding,
                   [this] { compressed_->pixels = decodeBlocks(compressed_->blocks, format_.channels); });
    return compressed_->pixels;
}

glm::vec4 Image::pixel(int x, int y) const {
    if (x < 0 || y < 0 || x >= width() || y >= height())
        fail(ErrorCode::InvalidArgument, "pixel (", x, ", ", y, ") is outside a ", width(), 'x', height(), " image");
    const std::byte* at = pixels().data() + format_.rowBytes() * std::size_t(y) + format_.pixelBytes() * std::size_t(x);
    glm::vec4 stored(0);
    switch (format_.type) {
    case ChannelType::UInt8: stored = readChannels<std::uint8_t>(at, format_.channels) / 255.0f; break;
    case ChannelType::UInt16: stored = readChannels<std::uint16_t>(at, format_.channels) / 65535.0f; break;
    case ChannelType::Float32: stored = readChannels<float>(at, format_.channels); break;
    }
    const float alpha = format_.channels % 2 == 0 ? stored[format_.channels - 1] : 1;
    return {format_.channels < 3 ? glm::vec3(stored.x) : glm::vec3(stored), alpha};
}

void Image::setPixels(std::span<const std::byte> pixels) {
    checkPixels(format_, pixels.size());
    if (pixels.data() != pixels_.data()) pixels_.assign(pixels.begin(), pixels.end());
    borrowed_ = {};
    owner_.reset();
    compressed_.reset();
    notifyChanged();
}

void Image::assign(const Image& other) {
    pixels_ = other.pixels_;
    format_ = other.format_;
    borrowed_ = other.borrowed_;
    owner_ = other.owner_;
    compressed_ = other.compressed_;
    notifyChanged();
}

} // namespace sheaf
