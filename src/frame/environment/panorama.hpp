#pragma once

#include <sheaf/resource/image.hpp>

#include <vector>

namespace sheaf {

/// An equirectangular image in linear light.
class Panorama {
public:
    /// Averages the image down to between one and two times `width`, if it is wider. What is not a positive number
    /// counts as black.
    Panorama(const Image& image, int width);
    /// Black.
    explicit Panorama(const glm::ivec2& size) : size_(size), pixels_(std::size_t(size.x) * size.y, glm::vec3(0)) {}

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    /// `y` counts from the top.
    [[nodiscard]] glm::vec3& at(const glm::ivec2& pixel) { return pixels_[pixel.y * size_.x + pixel.x]; }
    [[nodiscard]] const glm::vec3& at(const glm::ivec2& pixel) const { return pixels_[pixel.y * size_.x + pixel.x]; }
    [[nodiscard]] std::span<glm::vec3> row(int y) { return {&at({0, y}), std::size_t(size_.x)}; }
    [[nodiscard]] std::span<const glm::vec3> row(int y) const { return {&at({0, y}), std::size_t(size_.x)}; }
    /// Of a pixel's centre.
    [[nodiscard]] glm::vec3 direction(const glm::ivec2& pixel) const;
    /// Of each pixel in a row.
    [[nodiscard]] float solidAngle(int row) const;
    /// Bilinear. `direction` has unit length.
    [[nodiscard]] glm::vec3 sample(const glm::vec3& direction) const;
    [[nodiscard]] Image toImage() const;

private:
    glm::ivec2 size_{0};
    std::vector<glm::vec3> pixels_;
};

} // namespace sheaf
