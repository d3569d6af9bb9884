#pragma once

#include "support/stage.hpp"

#include <numbers>

namespace sheaf::test {

/// An equirectangular image of `radiance(direction)`.
template <class Radiance>
std::shared_ptr<Image> panoramaOf(Radiance radiance, int width = 256) {
    constexpr double halfTurn = std::numbers::pi;
    const int height = width / 2;
    std::vector<glm::vec3> pixels;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const double down = (y + 0.5) / height * halfTurn, around = (x + 0.5) / height * halfTurn - halfTurn;
            pixels.push_back(radiance(
                glm::vec3(std::sin(down) * std::cos(around), std::cos(down), std::sin(down) * std::sin(around))));
        }
    }
    return std::make_shared<Image>(ImageFormat{width, height, 3, ChannelType::Float32},
                                   std::as_bytes(std::span(pixels)));
}

/// An even sky with a disc in it, which adds exactly `lux` however the pixels cut it.
inline std::shared_ptr<Image> skyWithDisc(float sky, const glm::vec3& toDisc, float degreesAcross,
                                          const glm::vec3& lux) {
    const glm::vec3 center = glm::normalize(toDisc);
    const float rim = std::cos(glm::radians(degreesAcross / 2)), step = std::numbers::pi_v<float> / 128;
    float solidAngle = 0;
    panoramaOf([&](const glm::vec3& direction) {
        if (glm::dot(direction, center) > rim) solidAngle += step * step * std::hypot(direction.x, direction.z);
        return black;
    });
    return panoramaOf([&](const glm::vec3& direction) {
        return sky + (glm::dot(direction, center) > rim ? lux / solidAngle : black);
    });
}

/// A stage whose pictures are linear light.
struct LinearStage : Stage {
    LinearStage() { settings.outputs.color = ColorOutput::Linear; }

    /// At the picture's centre.
    glm::vec3 light() { return draw().pixel(settings.width / 2, settings.height / 2); }
    /// What a narrow view from the origin shows.
    glm::vec3 lightTowards(const glm::dvec3& direction) {
        camera = Camera::lookingAt({0, 0, 0}, direction, {.fovDegrees = 0.2f});
        return light();
    }
};

} // namespace sheaf::test
