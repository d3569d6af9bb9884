#pragma once

#include <sheaf/resource/file_source.hpp>
#include <sheaf/resource/image.hpp>
#include <sheaf/resource/load_options.hpp>

namespace sheaf {

/// Null if the bytes are in none of the formats. Throws if they are broken or beyond the limits.
[[nodiscard]] std::shared_ptr<Image> decodeImage(const FileData& data, const Limits& limits);

/// Throws if an image of that size is beyond the limits. `kind` names its file format.
void checkImageLimits(const ImageFormat& format, std::string_view kind, const Limits& limits);

/// `image` has integer channels, which are all kept exactly.
[[nodiscard]] std::vector<std::byte> encodePng(const Image& image);

/// `image` has float channels. Alpha is left out, and negative values become zero.
[[nodiscard]] std::vector<std::byte> encodeHdr(const Image& image);

} // namespace sheaf
