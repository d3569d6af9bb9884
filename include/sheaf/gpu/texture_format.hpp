#pragma once

#include <sheaf/export.hpp>

#include <cstddef>
#include <string_view>

namespace sheaf {

/// How texels are stored.
enum class TextureFormat {
    R8,
    Rgba8,
    Srgb8Alpha8,
    Rgba16Float, ///< Written and read as 32-bit floats.
    Rgba32Float,
    Rgba32UInt,
    Depth32Float,
    Rgb10Alpha2,
    Rg32UInt,
    Depth16,
    Depth24,
    Depth24Stencil8,
    Depth32FloatStencil8,

    // Blocks of four by four texels, which can only be sampled. `Capabilities::supports` says which a device has.
    Bc1,
    Bc1Srgb,
    Bc2,
    Bc2Srgb,
    Bc3,
    Bc3Srgb,
    Bc4,
    Bc5,
    Bc6h, ///< Unsigned.
    Bc6hSigned,
    Bc7,
    Bc7Srgb,
    Etc2Rgb,
    Etc2Srgb,
    Etc2Rgba,
    Etc2SrgbAlpha,
    Astc4x4,
    Astc4x4Srgb,
};

/// What holds for a format on every device.
struct FormatTraits {
    /// What a texel holds.
    enum class Content { Bytes, Numbers, Integers, Depth, DepthAndStencil, Blocks };

    std::string_view name;     ///< For messages.
    Content content;           ///< `Bytes` and `Numbers` are both sampled as floats.
    std::size_t storedBytes;   ///< Of a texel, or of a block, on the device.
    std::size_t uploadedBytes; ///< The same as `IRenderer::updateTexture` takes it.

    /// Whether it serves as a target's depth surface.
    [[nodiscard]] bool isDepth() const { return content == Content::Depth || content == Content::DepthAndStencil; }
    /// How many texels, or blocks, make up an area.
    [[nodiscard]] std::size_t elementsIn(std::size_t width, std::size_t height) const {
        return content == Content::Blocks ? (width + 3) / 4 * ((height + 3) / 4) : width * height;
    }
};

/// The name, content and sizes of a format.
[[nodiscard]] SHEAF_API FormatTraits traitsOf(TextureFormat format);

} // namespace sheaf
