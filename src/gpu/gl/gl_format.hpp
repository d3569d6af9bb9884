#pragma once

#include <sheaf/gpu/texture_format.hpp>

#include <glad/gl.h>

namespace sheaf::gl {

/// OpenGL's names for a format, and for the texels that fill it. Compressed formats have only the first.
struct Format {
    GLenum stored;
    GLenum channels = GL_NONE;
    GLenum type = GL_NONE;
};

[[nodiscard]] inline Format formatOf(TextureFormat format) {
    switch (format) {
    case TextureFormat::R8: return {GL_R8, GL_RED, GL_UNSIGNED_BYTE};
    case TextureFormat::Rgba8: return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case TextureFormat::Srgb8Alpha8: return {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case TextureFormat::Rgba16Float: return {GL_RGBA16F, GL_RGBA, GL_FLOAT};
    case TextureFormat::Rgba32Float: return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
    case TextureFormat::Rgba32UInt: return {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    case TextureFormat::Depth32Float: return {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
    case TextureFormat::Rgb10Alpha2: return {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV};
    case TextureFormat::Rg32UInt: return {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT};
    case TextureFormat::Depth16: return {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT};
    case TextureFormat::Depth24: return {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
    case TextureFormat::Depth24Stencil8: return {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
    case TextureFormat::Depth32FloatStencil8:
        return {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV};
    case TextureFormat::Bc1: return {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT};
    case TextureFormat::Bc1Srgb: return {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT};
    case TextureFormat::Bc2: return {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT};
    case TextureFormat::Bc2Srgb: return {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT};
    case TextureFormat::Bc3: return {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT};
    case TextureFormat::Bc3Srgb: return {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT};
    case TextureFormat::Bc4: return {GL_COMPRESSED_RED_RGTC1};
    case TextureFormat::Bc5: return {GL_COMPRESSED_RG_RGTC2};
    case TextureFormat::Bc6h: return {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT};
    case TextureFormat::Bc6hSigned: return {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT};
    case TextureFormat::Bc7: return {GL_COMPRESSED_RGBA_BPTC_UNORM};
    case TextureFormat::Bc7Srgb: return {GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM};
    case TextureFormat::Etc2Rgb: return {GL_COMPRESSED_RGB8_ETC2};
    case TextureFormat::Etc2Srgb: return {GL_COMPRESSED_SRGB8_ETC2};
    case TextureFormat::Etc2Rgba: return {GL_COMPRESSED_RGBA8_ETC2_EAC};
    case TextureFormat::Etc2SrgbAlpha: return {GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC};
    case TextureFormat::Astc4x4: return {GL_COMPRESSED_RGBA_ASTC_4x4_KHR};
    case TextureFormat::Astc4x4Srgb: return {GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR};
    }
    return {GL_NONE};
}

} // namespace sheaf::gl
