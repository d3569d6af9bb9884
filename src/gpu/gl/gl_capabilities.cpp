#include "gpu/gl/gl_capabilities.hpp"

namespace sheaf::gl {
namespace {

bool drawsOnTheCpu(std::string_view deviceName) {
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader"},
                               [&](const char* word) { return deviceName.find(word) != std::string_view::npos; });
}

std::vector<TextureFormat> findCompressedFormats(const Device& device, bool guaranteedOnly) {
    using enum TextureFormat;
    const GladGLContext& gl = device.api;
    const bool isEs = device.tier == GlTier::Es30, isModern = device.tier == GlTier::Gl45;
    std::vector<TextureFormat> formats;
    const auto add = [&](bool isInTier, bool hasExtension, std::initializer_list<TextureFormat> family) {
        if (isInTier || (hasExtension && !guaranteedOnly)) std::ranges::copy(family, std::back_inserter(formats));
    };
    const bool hasS3tc = gl.EXT_texture_compression_s3tc != 0;
    const bool hasSrgbS3tc = gl.EXT_texture_sRGB != 0 || gl.EXT_texture_compression_s3tc_srgb != 0;
    add(false, hasS3tc, {Bc1, Bc2, Bc3});
    add(false, hasS3tc && hasSrgbS3tc, {Bc1Srgb, Bc2Srgb, Bc3Srgb});
    add(!isEs, gl.EXT_texture_compression_rgtc != 0, {Bc4, Bc5});
    add(isModern, gl.ARB_texture_compression_bptc != 0 || gl.EXT_texture_compression_bptc != 0,
        {Bc6h, Bc6hSigned, Bc7, Bc7Srgb});
    add(isEs || isModern, false, {Etc2Rgb, Etc2Srgb, Etc2Rgba, Etc2SrgbAlpha});
    add(false, gl.KHR_texture_compression_astc_ldr != 0, {Astc4x4, Astc4x4Srgb});
    return formats;
}

void cutDownToGuaranteed(Capabilities& capabilities, GlTier tier) {
    const Capabilities least;
    capabilities.floatTargets = tier != GlTier::Es30;
    capabilities.maxTextureSize = tier == GlTier::Gl45 ? 16384 : tier == GlTier::Es30 ? 2048 : 1024;
    capabilities.maxTextureLayers = least.maxTextureLayers;
    capabilities.maxSamplers = least.maxSamplers;
    capabilities.maxSamples = std::min(capabilities.maxSamples, least.maxSamples);
    capabilities.maxAnisotropy = 1;
    capabilities.blendEachSurface = tier == GlTier::Gl45;
    capabilities.readableSamples = false;
    capabilities.backgroundCompiles = false;
}

} // namespace

bool findClipDistances(const Device& device, bool guaranteedOnly) {
    if (device.tier != GlTier::Es30) return true;
    for (GLint i = 0; i < device.number(GL_NUM_EXTENSIONS) && !guaranteedOnly; ++i) {
        const auto* name = reinterpret_cast<const char*>(device.api.GetStringi(GL_EXTENSIONS, i));
        if (name == std::string_view("GL_EXT_clip_cull_distance")) return true;
    }
    return false;
}

Capabilities readCapabilities(const Device& device, bool guaranteedOnly) {
    const GladGLContext& gl = device.api;
    const std::string name = reinterpret_cast<const char*>(gl.GetString(GL_RENDERER));
    const bool isEs = device.tier == GlTier::Es30, isModern = device.tier == GlTier::Gl45;
    Capabilities capabilities{
        .api = isEs       ? "OpenGL ES 3.0"
               : isModern ? "OpenGL 4.5"
                          : "OpenGL 3.3",
        .device = name,
        .software = drawsOnTheCpu(name),
        .multiDraw = isModern,
        .geometryShaders = !isEs,
        .zeroToOneDepth = isModern,
        .floatTargets = !isEs || gl.EXT_color_buffer_float != 0 || gl.EXT_color_buffer_half_float != 0,
        .wireframe = !isEs,
        .timers = !isEs,
        .maxTextureSize = std::min(device.number(GL_MAX_TEXTURE_SIZE), device.number(GL_MAX_RENDERBUFFER_SIZE)),
        .maxTextureLayers = device.number(GL_MAX_ARRAY_TEXTURE_LAYERS),
        .maxSamplers = device.number(GL_MAX_TEXTURE_IMAGE_UNITS),
        .maxSamples = std::max(1, device.number(GL_MAX_SAMPLES)),
        .maxAnisotropy = gl.EXT_texture_filter_anisotropic != 0 ? device.number(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT) : 1,
        .blendEachSurface = gl.VERSION_4_0 != 0 || gl.ARB_draw_buffers_blend != 0 || gl.OES_draw_buffers_indexed != 0,
        .readableSamples = !isEs && device.number(GL_MAX_COLOR_TEXTURE_SAMPLES) >= Capabilities().maxSamples,
        .backgroundCompiles = gl.KHR_parallel_shader_compile != 0 || gl.ARB_parallel_shader_compile != 0,
        .compressedFormats = findCompressedFormats(device, guaranteedOnly)};
    if (guaranteedOnly) cutDownToGuaranteed(capabilities, device.tier);
    return capabilities;
}

} // namespace sheaf::gl
