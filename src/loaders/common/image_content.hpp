#pragma once

#include <sheaf/resource/image.hpp>
#include <sheaf/resource/material.hpp>

#include <memory>

namespace sheaf {

/// What an image's pixels say about its use, for formats that do not.
struct ImageContent {
    /// How to draw with its alpha channel: `Opaque` if there is none, or it is the same 0 or 1 throughout.
    AlphaMode alpha = AlphaMode::Opaque;
    /// How to draw with its first channel as the opacity.
    AlphaMode firstChannel = AlphaMode::Opaque;
    bool isNormalMap = false;
    /// Whether it is a normal map that keeps X in alpha, where block compression harms it least, with red unused.
    bool hasNormalXInAlpha = false;

    /// Looks at up to a quarter of a million pixels, spread over the image.
    [[nodiscard]] static ImageContent of(const Image& image);
};

/// The first channel alone, as a grey image.
[[nodiscard]] std::shared_ptr<Image> firstChannelOf(const Image& image);

/// An ordinary normal map from one that keeps X in alpha. Z follows from X and Y, since not all of those hold it.
[[nodiscard]] std::shared_ptr<Image> withNormalXInRed(const Image& image);

} // namespace sheaf
