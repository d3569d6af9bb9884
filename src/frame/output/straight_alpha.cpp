#include "frame/output/straight_alpha.hpp"

#include <sheaf/core/color.hpp>

#include <algorithm>
#include <cmath>

namespace sheaf {

Image withStraightAlpha(const Image& premultiplied) {
    std::vector<std::byte> pixels(premultiplied.pixels().begin(), premultiplied.pixels().end());
    if (premultiplied.format().type == ChannelType::Float32) {
        for (glm::vec4& pixel :
             std::span(reinterpret_cast<glm::vec4*>(pixels.data()), pixels.size() / sizeof(glm::vec4)))
            if (pixel.a > 0) pixel = {glm::vec3(pixel) / pixel.a, pixel.a};
        return {premultiplied.format(), std::move(pixels)};
    }
    // The result for each alpha and value, worked out when first met; a lit value never comes out as 0.
    std::vector<std::uint8_t> known(256 * 256);
    for (std::size_t i = 0; i < pixels.size(); i += 4) {
        const int alpha = std::to_integer<int>(pixels[i + 3]);
        if (alpha == 0 || alpha == 255) continue;
        for (std::byte& channel : std::span(pixels).subspan(i, 3)) {
            const int value = std::to_integer<int>(channel);
            std::uint8_t& result = known[alpha * 256 + value];
            if (result == 0) {
                const float linear = srgbToLinear(static_cast<float>(value) / 255) * 255 / static_cast<float>(alpha);
                result = static_cast<std::uint8_t>(std::lround(255 * linearToSrgb(std::min(linear, 1.f))));
            }
            channel = std::byte{result};
        }
    }
    return {premultiplied.format(), std::move(pixels)};
}

} // namespace sheaf
