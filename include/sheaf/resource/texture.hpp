#pragma once

#include <sheaf/core/math.hpp>
#include <sheaf/resource/image.hpp>

#include <compare>
#include <memory>
#include <string>

namespace sheaf {

/// What lies beyond a texture's edge.
enum class Wrap { Repeat, Mirror, Clamp };
/// How a value between texels is found.
enum class Filter { Nearest, Linear };
/// How a value between mipmap levels is found. `None` reads the full-size level alone.
enum class MipFilter { None, Nearest, Linear };

/// How a texture is read.
struct Sampler {
    Wrap wrapU = Wrap::Repeat;             ///< Across.
    Wrap wrapV = Wrap::Repeat;             ///< Down.
    Filter magnify = Filter::Linear;       ///< Where a texel covers several pixels.
    Filter minify = Filter::Linear;        ///< Where a pixel covers several texels.
    MipFilter mipmaps = MipFilter::Linear; ///< Between the smaller copies.

    /// Orders by every field, for use as a key.
    friend auto operator<=>(const Sampler&, const Sampler&) = default;
};

/// An image as a material uses it.
struct Texture {
    std::shared_ptr<Image> image; ///< Null is no texture.
    Sampler sampler;              ///< Wrapping and filtering.
    int uvSet = 0;                ///< 0 or 1.
    /// The image is read at `transform * vec3(uv, 1)`, with V up on both sides.
    glm::mat3x2 transform{1};
    /// The name of the image in a `.mat` file, if it could not be loaded. Saving the material writes it back.
    std::string missingFile;
};

} // namespace sheaf
