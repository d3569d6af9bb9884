#pragma once

#include <sheaf/resource/image.hpp>

#include <functional>

// What decoders and encoders do to whole images.
namespace sheaf {

/// The inverse of `Image::pixel`, for each pixel. Grey is taken from red, and integers are clamped.
[[nodiscard]] Image paintImage(const ImageFormat& format, const std::function<glm::vec4(int x, int y)>& pixelAt);

/// Whether it has no alpha but 1.
[[nodiscard]] bool isOpaque(const Image& image);

/// Adds or removes alpha, or turns grey into RGB. If nothing changes, the result only borrows the pixels of `image`.
[[nodiscard]] Image withChannels(const Image& image, int channels);

/// For an image whose colours were stored multiplied by alpha.
[[nodiscard]] glm::vec4 dividedByAlpha(const glm::vec4& pixel);
[[nodiscard]] std::shared_ptr<Image> dividedByAlpha(const Image& image);

/// Many programs write a fourth channel that is padding, and zero. Nobody means an invisible image.
[[nodiscard]] std::shared_ptr<Image> opaqueIfInvisible(std::shared_ptr<Image> image);

/// How stored pixels become those that are shown: first rows become columns, and then the result is mirrored.
struct Orientation {
    bool transposes = false, mirrorsX = false, mirrorsY = false;
};

[[nodiscard]] std::shared_ptr<Image> oriented(std::shared_ptr<Image> image, const Orientation& orientation);

} // namespace sheaf
