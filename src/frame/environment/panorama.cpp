#include "frame/environment/panorama.hpp"

#include "frame/environment/cube_map.hpp"
#include "frame/lighting/microfacets.hpp"

#include <sheaf/core/color.hpp>

#include <algorithm>

namespace sheaf {
namespace {

/// A sun that was too bright for the half floats of its file is infinite, and counts as the most that they hold.
float usableLight(float value) {
    constexpr float brighterThanAnySun = 1e12f;
    if (value > brighterThanAnySun) return brightestTexel;
    return value > 0 ? value : 0;
}

} // namespace

Panorama::Panorama(const Image& image, int width) {
    const int factor = std::clamp(image.width() / width, 1, image.height());
    size_ = {image.width() / factor, image.height() / factor};
    pixels_.resize(std::size_t(size_.x) * size_.y, glm::vec3(0));
    for (int y = 0; y < size_.y * factor; ++y) {
        for (int x = 0; x < size_.x * factor; ++x) {
            glm::vec3 light = image.pixel(x, y);
            if (image.format().type != ChannelType::Float32) light = srgbToLinear(light);
            for (int channel = 0; channel < 3; ++channel) light[channel] = usableLight(light[channel]);
            at({x / factor, y / factor}) += light / static_cast<float>(factor * factor);
        }
    }
}

glm::vec3 Panorama::direction(const glm::ivec2& pixel) const {
    const glm::vec2 uv = (glm::vec2(pixel) + 0.5f) / glm::vec2(size_);
    const float around = (uv.x - 0.5f) * 2 * pi, down = uv.y * pi;
    return {std::sin(down) * std::cos(around), std::cos(down), std::sin(down) * std::sin(around)};
}

float Panorama::solidAngle(int row) const {
    const float step = pi / static_cast<float>(size_.y);
    const float band = 4 * pi * std::sin((static_cast<float>(row) + 0.5f) * step) * std::sin(step / 2);
    return band / static_cast<float>(size_.x);
}

Image Panorama::toImage() const {
    return {{size_.x, size_.y, 3, ChannelType::Float32}, std::as_bytes(std::span(pixels_))};
}

glm::vec3 Panorama::sample(const glm::vec3& direction) const {
    const glm::vec2 uv(0.5f + std::atan2(direction.z, direction.x) / (2 * pi),
                       std::acos(std::clamp(direction.y, -1.f, 1.f)) / pi);
    const glm::vec2 place = uv * glm::vec2(size_) - 0.5f, weight = glm::fract(place);
    const glm::ivec2 corner(glm::floor(place));
    const auto alongRow = [&](int y) {
        const std::span<const glm::vec3> line = row(std::clamp(y, 0, size_.y - 1));
        return glm::mix(line[(corner.x + size_.x) % size_.x], line[(corner.x + 1) % size_.x], weight.x);
    };
    return glm::mix(alongRow(corner.y), alongRow(corner.y + 1), weight.y);
}

} // namespace sheaf
