#pragma once

#include <sheaf/resource/file_source.hpp>
#include <sheaf/resource/image.hpp>
#include <sheaf/resource/load_options.hpp>

namespace sheaf {

/// Throws if an image of that size is beyond the limits. `kind` names its file format.
void checkImageLimits(const ImageFormat& format, std::string_view kind, const Limits& limits);

/// What is known of an image format before any pixel is read.
struct Codec {
    std::string_view name, signature;
    /// The most that the format's compression can achieve.
    std::uint64_t pixelsPerByte;

    /// Throws if a header promises more than the limits allow, or than a file of this size can hold.
    void checkSize(const ImageFormat& format, std::size_t fileBytes, const Limits& limits) const;
};

/// PNG, JPEG, TGA and BMP. Null for any other format; throws if the bytes are broken or beyond the limits.
[[nodiscard]] std::shared_ptr<Image> decodeWithStb(const FileData& data, const Limits& limits);

/// The same for Radiance HDR, on which stb_image never returns if the file is cut short.
[[nodiscard]] std::shared_ptr<Image> decodeHdr(const FileData& data, const Limits& limits);

/// `image` has integer channels, which are all kept exactly.
[[nodiscard]] std::vector<std::byte> encodePng(const Image& image);

/// `image` has float channels. Alpha is left out, and negative values become zero.
[[nodiscard]] std::vector<std::byte> encodeHdr(const Image& image);

} // namespace sheaf
