#pragma once

#include <sheaf/core/math.hpp>
#include <sheaf/resource/blocks.hpp>
#include <sheaf/resource/resource.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace sheaf {

/// How one channel of a pixel is stored.
enum class ChannelType { UInt8, UInt16, Float32 };

/// The size and pixel layout of an image.
struct ImageFormat {
    int width = 0;                         ///< In pixels.
    int height = 0;                        ///< In pixels.
    int channels = 4;                      ///< 1 is grey, 2 grey and alpha, 3 RGB, 4 RGBA. Alpha is straight.
    ChannelType type = ChannelType::UInt8; ///< Of each channel.

    /// Of all channels together.
    [[nodiscard]] std::size_t pixelBytes() const { return std::size_t(channels) << static_cast<int>(type); }
    /// Rows have no padding.
    [[nodiscard]] std::size_t rowBytes() const { return pixelBytes() * std::size_t(width); }
    /// Of the whole image.
    [[nodiscard]] std::size_t totalBytes() const { return rowBytes() * std::size_t(height); }
    /// Compares every field.
    friend bool operator==(const ImageFormat&, const ImageFormat&) = default;
};

/// Pixels in tightly packed rows, top row first. Floats are linear. Integers are sRGB where they are used as a colour,
/// and linear where they are used as data.
class SHEAF_API Image : public IResource {
public:
    /// Throws unless the size is positive and `pixels` has exactly the bytes that `format` needs.
    Image(const ImageFormat& format, std::vector<std::byte> pixels);
    /// Copies `pixels`, for example `std::as_bytes(std::span(myArray))`.
    Image(const ImageFormat& format, std::span<const std::byte> pixels);
    /// Uses `pixels` in place, as a decoder left them. `owner` keeps them alive, and they must not change.
    Image(const ImageFormat& format, std::span<const std::byte> pixels, std::shared_ptr<const void> owner);
    /// Keeps the pixels compressed until `pixels` or `pixel` is called. Throws unless each level has the right size.
    explicit Image(Blocks blocks);

    /// Its size and layout.
    [[nodiscard]] const ImageFormat& format() const { return format_; }
    /// In pixels.
    [[nodiscard]] int width() const { return format_.width; }
    /// In pixels.
    [[nodiscard]] int height() const { return format_.height; }
    /// Row by row from the top.
    [[nodiscard]] std::span<const std::byte> pixels() const {
        if (compressed_) return decodedPixels();
        return borrowed_.empty() ? pixels_ : borrowed_;
    }
    /// The stored values as RGBA, integers scaled to 0..1. `y` counts from the top.
    [[nodiscard]] glm::vec4 pixel(int x, int y) const;
    /// Null unless the image is block-compressed.
    [[nodiscard]] const Blocks* blocks() const;

    /// Replaces every pixel, and any blocks, keeping the format. What shows this image follows in its next frame.
    void setPixels(std::span<const std::byte> pixels);
    /// Takes on the format, pixels and blocks of `other`.
    void assign(const Image& other);

private:
    struct Compressed;

    [[nodiscard]] std::span<const std::byte> decodedPixels() const;

    ImageFormat format_;
    std::vector<std::byte> pixels_;
    std::span<const std::byte> borrowed_;
    std::shared_ptr<const void> owner_;
    std::shared_ptr<Compressed> compressed_;
};

} // namespace sheaf
