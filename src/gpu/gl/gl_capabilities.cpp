#include "gpu/gl/gl_capabilities.hpp"

#include "gpu/gl/gl_format.hpp"

namespace sheaf::gl {
namespace {

bool drawsOnTheCpu(std::string_view deviceName) {
    return std::ranges::any_of(
        std::array{"llvmpipe", "softpipe", "SwiftShader", "Basic Render Driver", "Apple Software Renderer"},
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
    const Extensions& more = device.extensions;
    const bool hasS3tcInParts = more.has("GL_EXT_texture_compression_dxt1") &&
                                more.has("GL_ANGLE_texture_compression_dxt3") &&
                                more.has("GL_ANGLE_texture_compression_dxt5");
    const bool hasS3tc =
        gl.EXT_texture_compression_s3tc != 0 || hasS3tcInParts || more.has("GL_WEBGL_compressed_texture_s3tc");
    const bool hasSrgbS3tc = gl.EXT_texture_sRGB != 0 || gl.EXT_texture_compression_s3tc_srgb != 0 ||
                             more.has("GL_WEBGL_compressed_texture_s3tc_srgb");
    add(false, hasS3tc, {Bc1, Bc2, Bc3});
    add(false, hasS3tc && hasSrgbS3tc, {Bc1Srgb, Bc2Srgb, Bc3Srgb});
    add(!isEs, gl.EXT_texture_compression_rgtc != 0, {Bc4, Bc5});
    add(isModern, gl.ARB_texture_compression_bptc != 0 || gl.EXT_texture_compression_bptc != 0,
        {Bc6h, Bc6hSigned, Bc7, Bc7Srgb});
    add((isEs && !more.isWebGl) || isModern, more.has("GL_WEBGL_compressed_texture_etc"),
        {Etc2Rgb, Etc2Srgb, Etc2Rgba, Etc2SrgbAlpha});
    add(false, gl.KHR_texture_compression_astc_ldr != 0 || more.has("GL_WEBGL_compressed_texture_astc"),
        {Astc4x4, Astc4x4Srgb});
    return formats;
}

int findMaxSamples(const Device& device, TextureFormat format, int most) {
    const GladGLContext& gl = device.api;
    // Before OpenGL 4.2, only integers have a limit of their own.
    if (!gl.GetInternalformativ)
        return traitsOf(format).content == FormatTraits::Content::Integers ? device.number(GL_MAX_INTEGER_SAMPLES)
                                                                           : most;
    const bool hasFloats = device.tier != GlTier::Es30 || gl.EXT_color_buffer_float != 0;
    if (format == TextureFormat::Rgba32Float && !hasFloats) return 1;
    if (format == TextureFormat::Rgba16Float && !hasFloats && gl.EXT_color_buffer_half_float == 0) return 1;
    // The largest count comes first. With none, this stays as it is.
    GLint samples = 1;
    gl.GetInternalformativ(GL_RENDERBUFFER, formatOf(format).stored, GL_SAMPLES, 1, &samples);
    return std::max(samples, 1);
}

std::map<TextureFormat, int> findFewerSamples(const Device& device, int most) {
    std::map<TextureFormat, int> limits;
    for (auto format = TextureFormat::R8; format != TextureFormat::Bc1; format = TextureFormat(int(format) + 1))
        if (const int samples = findMaxSamples(device, format, most); samples < most) limits[format] = samples;
    return limits;
}

/// macOS has the call, but no clock behind it.
bool hasTimestamps(const Device& device) {
    GLint bits = 0;
    device.api.GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &bits);
    return bits > 0;
}

std::string findDeviceName(const Device& device) {
    // A browser gives its own name, unless it is asked this way.
    constexpr GLenum unmaskedRenderer = 0x9246;
    const bool isMasked = device.extensions.has("GL_WEBGL_debug_renderer_info");
    return reinterpret_cast<const char*>(device.api.GetString(isMasked ? unmaskedRenderer : GL_RENDERER));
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

Capabilities readCapabilities(const Device& device, bool guaranteedOnly) {
    const GladGLContext& gl = device.api;
    const std::string name = findDeviceName(device);
    const bool isEs = device.tier == GlTier::Es30, isModern = device.tier == GlTier::Gl45;
    Capabilities capabilities{
        .api = isEs       ? "OpenGL ES 3.0"
               : isModern ? "OpenGL 4.5"
                          : "OpenGL 3.3",
        .device = name,
        .software = drawsOnTheCpu(name),
        .multiDraw = device.extensions.multiDrawIndirect || device.extensions.multiDrawFromLists,
        .geometryShaders = !isEs,
        .zeroToOneDepth = isModern,
        .floatTargets = !isEs || gl.EXT_color_buffer_float != 0 || gl.EXT_color_buffer_half_float != 0,
        .wireframe = !isEs,
        .timers = !isEs && hasTimestamps(device),
        .maxTextureSize = std::min(device.number(GL_MAX_TEXTURE_SIZE), device.number(GL_MAX_RENDERBUFFER_SIZE)),
        .maxTextureLayers = device.number(GL_MAX_ARRAY_TEXTURE_LAYERS),
        .maxSamplers = device.number(GL_MAX_TEXTURE_IMAGE_UNITS),
        .maxSamples = std::max(1, device.number(GL_MAX_SAMPLES)),
        .maxAnisotropy = gl.EXT_texture_filter_anisotropic != 0 ? device.number(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT) : 1,
        .blendEachSurface = gl.VERSION_4_0 != 0 || gl.ARB_draw_buffers_blend != 0 || gl.OES_draw_buffers_indexed != 0,
        .readableSamples = !isEs && device.number(GL_MAX_COLOR_TEXTURE_SAMPLES) >= Capabilities().maxSamples,
        .backgroundCompiles = gl.KHR_parallel_shader_compile != 0 || gl.ARB_parallel_shader_compile != 0,
        .compressedFormats = findCompressedFormats(device, guaranteedOnly),
        .subpixelBits = device.number(GL_SUBPIXEL_BITS),
        .partialBlocks = !device.extensions.isWebGl};
    if (guaranteedOnly) cutDownToGuaranteed(capabilities, device.tier);
    capabilities.fewerSamples = findFewerSamples(device, capabilities.maxSamples);
    return capabilities;
}

} // namespace sheaf::gl
