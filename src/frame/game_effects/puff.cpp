#include "frame/game_effects/puff.hpp"

#include <glm/gtc/noise.hpp>

namespace sheaf {
namespace {

/// About -1 to 1, with detail at four scales.
float puffBillows(const glm::vec2& place) {
    float sum = 0;
    for (const float frequency : {1.f, 2.1f, 4.3f, 8.9f}) sum += glm::perlin(place * frequency + 7.3f) / frequency;
    return sum;
}

/// `place` runs from -1 to 1.
float puffAlpha(const glm::vec2& place) {
    const float radius = glm::length(place);
    // The billows push the outline in and out, and leave the centre and the rim as they are.
    const float billowed = radius * (1 + 1.1f * puffBillows(1.9f * place) * (1 - radius * radius));
    return radius < 1 ? 1 - glm::smoothstep(0.f, 1.f, billowed) : 0;
}

} // namespace

std::shared_ptr<const Image> makePuffImage() {
    constexpr int side = 128;
    std::vector<glm::u8vec2> pixels;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            pixels.emplace_back(255, std::lround(255 * puffAlpha(glm::vec2(x, y) * (2.f / (side - 1)) - 1.f)));
    return std::make_shared<Image>(ImageFormat{side, side, 2}, std::as_bytes(std::span(pixels)));
}

} // namespace sheaf
