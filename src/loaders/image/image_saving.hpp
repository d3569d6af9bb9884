#pragma once

#include <sheaf/resource/image.hpp>
#include <sheaf/resource/save_context.hpp>

namespace sheaf {

[[nodiscard]] bool canSaveImage(std::string_view extension);

/// Brings the image to channels that the format of `context.path()` holds, and encodes it.
[[nodiscard]] std::vector<std::byte> saveImage(const Image& image, SaveContext& context);

} // namespace sheaf
