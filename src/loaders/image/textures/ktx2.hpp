#pragma once

#include "loaders/image/textures/stored_texture.hpp"

namespace sheaf::ktx2 {

/// What a file says of its pixels.
struct Format {
    StoredFormat stored;
    /// Where red, green, blue and alpha are found in the decoded pixel, as the letters r, g, b, a, 0 and 1. The letter
    /// z is the Z of the normal whose X and Y are the first two.
    std::string swizzle = "rgba";
    bool isMultiplied = false;
};

/// From the number of a `VkFormat` and the data format descriptor. Throws for one that cannot be read.
[[nodiscard]] Format formatOf(std::uint32_t vulkanFormat, std::span<const std::byte> descriptorBytes);

} // namespace sheaf::ktx2
