#include <sheaf/gpu/texture_format.hpp>

#include "core/text.hpp"

namespace sheaf {

FormatTraits traitsOf(TextureFormat format) {
    using enum FormatTraits::Content;
    switch (format) {
    case TextureFormat::R8: return {"R8", Bytes, 1, 1};
    case TextureFormat::Rgba8: return {"Rgba8", Bytes, 4, 4};
    case TextureFormat::Srgb8Alpha8: return {"Srgb8Alpha8", Bytes, 4, 4};
    case TextureFormat::Rgba16Float: return {"Rgba16Float", Numbers, 8, 16};
    case TextureFormat::Rgba32Float: return {"Rgba32Float", Numbers, 16, 16};
    case TextureFormat::Rgba32UInt: return {"Rgba32UInt", Integers, 16, 16};
    case TextureFormat::Depth32Float: return {"Depth32Float", Depth, 4, 4};
    case TextureFormat::Rgb10Alpha2: return {"Rgb10Alpha2", Bytes, 4, 4};
    case TextureFormat::Rg32UInt: return {"Rg32UInt", Integers, 8, 8};
    case TextureFormat::Depth16: return {"Depth16", Depth, 2, 2};
    case TextureFormat::Depth24: return {"Depth24", Depth, 4, 4};
    case TextureFormat::Depth24Stencil8: return {"Depth24Stencil8", DepthAndStencil, 4, 4};
    case TextureFormat::Depth32FloatStencil8: return {"Depth32FloatStencil8", DepthAndStencil, 8, 8};
    case TextureFormat::Bc1: return {"Bc1", Blocks, 8, 8};
    case TextureFormat::Bc1Srgb: return {"Bc1Srgb", Blocks, 8, 8};
    case TextureFormat::Bc2: return {"Bc2", Blocks, 16, 16};
    case TextureFormat::Bc2Srgb: return {"Bc2Srgb", Blocks, 16, 16};
    case TextureFormat::Bc3: return {"Bc3", Blocks, 16, 16};
    case TextureFormat::Bc3Srgb: return {"Bc3Srgb", Blocks, 16, 16};
    case TextureFormat::Bc4: return {"Bc4", Blocks, 8, 8};
    case TextureFormat::Bc5: return {"Bc5", Blocks, 16, 16};
    case TextureFormat::Bc6h: return {"Bc6h", Blocks, 16, 16};
    case TextureFormat::Bc6hSigned: return {"Bc6hSigned", Blocks, 16, 16};
    case TextureFormat::Bc7: return {"Bc7", Blocks, 16, 16};
    case TextureFormat::Bc7Srgb: return {"Bc7Srgb", Blocks, 16, 16};
    case TextureFormat::Etc2Rgb: return {"Etc2Rgb", Blocks, 8, 8};
    case TextureFormat::Etc2Srgb: return {"Etc2Srgb", Blocks, 8, 8};
    case TextureFormat::Etc2Rgba: return {"Etc2Rgba", Blocks, 16, 16};
    case TextureFormat::Etc2SrgbAlpha: return {"Etc2SrgbAlpha", Blocks, 16, 16};
    case TextureFormat::Astc4x4: return {"Astc4x4", Blocks, 16, 16};
    case TextureFormat::Astc4x4Srgb: return {"Astc4x4Srgb", Blocks, 16, 16};
    }
    fail(ErrorCode::InvalidArgument, "there is no texture format ", static_cast<int>(format));
}

} // namespace sheaf
