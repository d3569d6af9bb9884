#include "gpu/gl/gl_texture.hpp"

#include <bit>

namespace sheaf::gl {
namespace {

struct FormatInfo {
    GLenum stored, channels, type;
    std::size_t storedBytes, givenBytes;
};

FormatInfo formatInfo(TextureFormat format) {
    constexpr std::array<FormatInfo, 7> infos{{{GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1, 1},
                                               {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, 4},
                                               {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, 4},
                                               {GL_RGBA16F, GL_RGBA, GL_FLOAT, 8, 16},
                                               {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16, 16},
                                               {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16, 16},
                                               {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4, 4}}};
    return infos[static_cast<int>(format)];
}

int fullLevelCount(const TextureDescription& texture) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(texture.width, texture.height))));
}

} // namespace

Texture::Texture(Device& device, const TextureDescription& description)
    : Object(device, description.samples > 1 ? device.api.GenRenderbuffers : device.api.GenTextures,
             description.samples > 1 ? device.api.DeleteRenderbuffers : device.api.DeleteTextures),
      description_(description) {
    if (description.levels == 0) description_.levels = fullLevelCount(description);
    if (description.kind != TextureKind::Array) description_.layers = description.kind == TextureKind::Cube ? 6 : 1;
    checkDescription();

    const FormatInfo format = formatInfo(description.format);
    std::size_t bytes = format.storedBytes * description.width * description.height * description_.layers;
    if (description.samples > 1) {
        gl_.BindRenderbuffer(GL_RENDERBUFFER, name());
        gl_.RenderbufferStorageMultisample(GL_RENDERBUFFER, description.samples, format.stored, description.width,
                                           description.height);
        bytes *= description.samples;
    } else {
        allocateLevels();
        if (description_.levels > 1) bytes += bytes / 3;
    }
    device_.checkAllocation("texture", bytes);
    setMemoryUse(bytes);
}

void Texture::checkDescription() const {
    const TextureDescription& texture = description_;
    const Capabilities& limits = device_.capabilities;
    if (std::min({texture.width, texture.height, texture.layers, texture.levels, texture.samples}) < 1 ||
        texture.levels > fullLevelCount(texture))
        fail(ErrorCode::InvalidArgument, "a texture cannot be ", texture.width, 'x', texture.height, " with ",
             texture.layers, " layers, ", texture.levels, " levels and ", texture.samples, " samples");
    if (texture.kind == TextureKind::Cube && texture.width != texture.height)
        fail(ErrorCode::InvalidArgument, "the faces of a cube texture must be square");
    if (texture.samples > 1 && (texture.kind != TextureKind::Flat || texture.levels > 1))
        fail(ErrorCode::InvalidArgument, "a multisampled texture must be flat, with one level");
    if (std::max(texture.width, texture.height) > limits.maxTextureSize)
        fail(ErrorCode::LimitExceeded, texture.width, 'x', texture.height, " pixels is more than the ",
             limits.maxTextureSize, " a side that ", limits.device, " allows");
    if (texture.layers > limits.maxTextureLayers || texture.samples > limits.maxSamples)
        fail(ErrorCode::LimitExceeded, limits.device, " allows ", limits.maxTextureLayers, " layers and ",
             limits.maxSamples, " samples in a texture");
}

void Texture::allocateLevels() const {
    const FormatInfo format = formatInfo(description_.format);
    const auto stored = static_cast<GLint>(format.stored);
    edit();
    gl_.TexParameteri(target(), GL_TEXTURE_MAX_LEVEL, description_.levels - 1);
    // Drivers guess from the filter whether to make room for mipmaps.
    gl_.TexParameteri(target(), GL_TEXTURE_MIN_FILTER,
                      description_.levels > 1 ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
    gl_.TexParameteri(target(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (int level = 0; level < description_.levels; ++level) {
        const Rectangle size = extent({.level = level});
        if (description_.kind == TextureKind::Array)
            gl_.TexImage3D(target(), level, stored, size.width, size.height, description_.layers, 0, format.channels,
                           format.type, nullptr);
        else
            for (int layer = 0; layer < description_.layers; ++layer)
                gl_.TexImage2D(imageTarget(layer), level, stored, size.width, size.height, 0, format.channels,
                               format.type, nullptr);
    }
}

GLenum Texture::target() const {
    constexpr std::array<GLenum, 3> targets{GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_2D_ARRAY};
    return description_.samples > 1 ? GL_RENDERBUFFER : targets[static_cast<int>(description_.kind)];
}

GLenum Texture::imageTarget(int layer) const {
    return description_.kind == TextureKind::Cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer : GL_TEXTURE_2D;
}

void Texture::edit() const {
    if (description_.samples > 1) fail(ErrorCode::InvalidArgument, "a multisampled texture can only be drawn into");
    device_.editTexture(target(), name());
}

Rectangle Texture::extent(const TextureSurface& surface) const {
    if (surface.level < 0 || surface.level >= description_.levels || surface.layer < 0 ||
        surface.layer >= description_.layers)
        fail(ErrorCode::InvalidArgument, "the texture has no level ", surface.level, " of layer ", surface.layer);
    return {0, 0, std::max(1, description_.width >> surface.level), std::max(1, description_.height >> surface.level)};
}

void Texture::update(const TextureSurface& surface, Rectangle area, std::span<const std::byte> texels) {
    const Rectangle whole = extent(surface);
    if (area.width == 0) area = whole;
    if (std::min({area.x, area.y, area.width, area.height}) < 0 || area.width > whole.width - area.x ||
        area.height > whole.height - area.y)
        fail(ErrorCode::InvalidArgument, "the area is not inside the texture's ", whole.width, 'x', whole.height);
    const FormatInfo format = formatInfo(description_.format);
    const std::size_t needed = format.givenBytes * area.width * area.height;
    if (texels.size() != needed)
        fail(ErrorCode::InvalidArgument, area.width, 'x', area.height, " texels need ", needed, " bytes, not ",
             texels.size());

    edit();
    if (description_.kind == TextureKind::Array)
        gl_.TexSubImage3D(target(), surface.level, area.x, area.y, surface.layer, area.width, area.height, 1,
                          format.channels, format.type, texels.data());
    else
        gl_.TexSubImage2D(imageTarget(surface.layer), surface.level, area.x, area.y, area.width, area.height,
                          format.channels, format.type, texels.data());
    device_.statistics.uploadedBytes += needed;
}

void Texture::generateMipmaps(int layer) {
    edit();
    if (description_.kind != TextureKind::Array || description_.layers == 1) return gl_.GenerateMipmap(target());

    // OpenGL would do every layer.
    struct Framebuffer : Object {
        explicit Framebuffer(Device& device)
            : Object(device, device.api.GenFramebuffers, device.api.DeleteFramebuffers) {}
    };
    const Framebuffer larger(device_), smaller(device_);
    device_.setScissor(std::nullopt);
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, larger.name());
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, smaller.name());
    for (int level = 1; level < description_.levels; ++level) {
        const Rectangle from = extent({.level = level - 1, .layer = layer}), to = extent({.level = level});
        gl_.FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name(), level - 1, layer);
        gl_.FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name(), level, layer);
        gl_.BlitFramebuffer(0, 0, from.width, from.height, 0, 0, to.width, to.height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    }
}

void Texture::attach(const TextureSurface& surface, GLenum attachment) const {
    if (description_.samples > 1)
        gl_.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name());
    else if (description_.kind == TextureKind::Array)
        gl_.FramebufferTextureLayer(GL_FRAMEBUFFER, attachment, name(), surface.level, surface.layer);
    else
        gl_.FramebufferTexture2D(GL_FRAMEBUFFER, attachment, imageTarget(surface.layer), name(), surface.level);
}

SamplerObject::SamplerObject(Device& device, const SamplerDescription& description)
    : Object(device, device.api.GenSamplers, device.api.DeleteSamplers) {
    constexpr std::array<GLint, 3> wraps{GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE};
    constexpr std::array<std::array<GLint, 2>, 3> filters{{{GL_NEAREST, GL_LINEAR},
                                                           {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
                                                           {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR}}};
    const Sampler& sampler = description.sampler;
    const auto set = [&](GLenum parameter, GLint value) { gl_.SamplerParameteri(name(), parameter, value); };
    set(GL_TEXTURE_WRAP_S, wraps[static_cast<int>(sampler.wrapU)]);
    set(GL_TEXTURE_WRAP_T, wraps[static_cast<int>(sampler.wrapV)]);
    set(GL_TEXTURE_MAG_FILTER, filters[0][static_cast<int>(sampler.magnify)]);
    set(GL_TEXTURE_MIN_FILTER, filters[static_cast<int>(sampler.mipmaps)][static_cast<int>(sampler.minify)]);
    if (const int anisotropy = std::min(description.anisotropy, device.capabilities.maxAnisotropy); anisotropy > 1)
        set(GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    if (description.comparesDepth) {
        set(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        set(GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    }
}

} // namespace sheaf::gl
