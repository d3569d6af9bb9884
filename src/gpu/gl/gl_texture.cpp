#include "gpu/gl/gl_texture.hpp"

#include "gpu/gl/gl_format.hpp"

#include <bit>

namespace sheaf::gl {
namespace {

bool isRenderbuffer(const TextureDescription& texture) {
    return texture.samples > 1 && !texture.readableSamples;
}

bool isCompressed(const TextureDescription& texture) {
    return traitsOf(texture.format).content == FormatTraits::Content::Blocks;
}

/// Whether each edge of `area` lies between blocks, or on an edge of the `whole`.
bool keepsBlocksWhole(const Rectangle& area, const Rectangle& whole) {
    const auto fits = [](int start, int length, int end) {
        return start % 4 == 0 && (length % 4 == 0 || start + length == end);
    };
    return fits(area.x, area.width, whole.width) && fits(area.y, area.height, whole.height);
}

int fullLevelCount(const TextureDescription& texture) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(texture.width, texture.height))));
}

} // namespace

Texture::Texture(Device& device, const TextureDescription& description)
    : Object(device, isRenderbuffer(description) ? device.api.GenRenderbuffers : device.api.GenTextures,
             isRenderbuffer(description) ? device.api.DeleteRenderbuffers : device.api.DeleteTextures),
      description_(description) {
    if (description.levels == 0) description_.levels = fullLevelCount(description);
    if (description.kind != TextureKind::Array) description_.layers = description.kind == TextureKind::Cube ? 6 : 1;
    checkDescription();

    const FormatTraits traits = traitsOf(description.format);
    std::size_t bytes = traits.storedBytes * traits.elementsIn(description.width, description.height);
    bytes *= std::size_t(description_.layers) * description.samples;
    if (description_.levels > 1) bytes += bytes / 3;
    device_.allocate("texture", bytes, [&] { description.samples > 1 ? allocateSamples() : allocateLevels(); });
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
    if (!limits.supports(texture.format))
        fail(ErrorCode::Unsupported, limits.device, " has no ", traitsOf(texture.format).name, " textures");
    if (isCompressed(texture) && !limits.partialBlocks && (texture.width % 4 != 0 || texture.height % 4 != 0))
        fail(ErrorCode::Unsupported, "on ", limits.device, " the sides of a compressed texture must be multiples of 4");
    if (texture.samples > 1 && texture.readableSamples && !limits.readableSamples)
        fail(ErrorCode::Unsupported, "shaders cannot read single samples on ", limits.api);
    if (texture.samples > 1 && isCompressed(texture))
        fail(ErrorCode::InvalidArgument, "a compressed texture cannot be multisampled");
    if (std::max(texture.width, texture.height) > limits.maxTextureSize)
        fail(ErrorCode::LimitExceeded, texture.width, 'x', texture.height, " pixels is more than the ",
             limits.maxTextureSize, " a side that ", limits.device, " allows");
    if (texture.layers > limits.maxTextureLayers || texture.samples > limits.maxSamplesOf(texture.format))
        fail(ErrorCode::LimitExceeded, limits.device, " allows ", limits.maxTextureLayers, " layers and ",
             limits.maxSamplesOf(texture.format), " samples in a texture of ", traitsOf(texture.format).name);
}

void Texture::allocateSamples() const {
    const GLenum stored = formatOf(description_.format).stored;
    const int samples = description_.samples, width = description_.width, height = description_.height;
    if (isRenderbuffer(description_)) {
        gl_.BindRenderbuffer(GL_RENDERBUFFER, name());
        gl_.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, stored, width, height);
    } else {
        // Fixed sample locations let it share a target with renderbuffers.
        device_.editTexture(target(), name());
        gl_.TexImage2DMultisample(target(), samples, stored, width, height, GL_TRUE);
    }
}

void Texture::allocateLevels() const {
    edit();
    gl_.TexParameteri(target(), GL_TEXTURE_MAX_LEVEL, description_.levels - 1);
    // Drivers guess from the filter whether to make room for mipmaps.
    gl_.TexParameteri(target(), GL_TEXTURE_MIN_FILTER,
                      description_.levels > 1 ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
    gl_.TexParameteri(target(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    const GLenum stored = formatOf(description_.format).stored;
    const int width = description_.width, height = description_.height, levels = description_.levels;
    if (gl_.TexStorage3D && description_.kind == TextureKind::Array)
        return gl_.TexStorage3D(target(), levels, stored, width, height, description_.layers);
    if (gl_.TexStorage2D) return gl_.TexStorage2D(target(), levels, stored, width, height);

    // Before OpenGL 4.2, each image is made by itself.
    const int images = description_.kind == TextureKind::Array ? 1 : description_.layers;
    for (int level = 0; level < levels; ++level)
        for (int image = 0; image < images; ++image) allocateImage(level, image);
}

void Texture::allocateImage(int level, int face) const {
    const Format format = formatOf(description_.format);
    const FormatTraits traits = traitsOf(description_.format);
    const auto [x, y, width, height] = extent({.level = level});
    const auto layerBytes = static_cast<GLsizei>(traits.storedBytes * traits.elementsIn(width, height));
    const auto stored = static_cast<GLint>(format.stored);
    const int layers = description_.layers;
    const bool isArray = description_.kind == TextureKind::Array;
    if (isCompressed(description_) && isArray)
        gl_.CompressedTexImage3D(target(), level, format.stored, width, height, layers, 0, layerBytes * layers,
                                 nullptr);
    else if (isCompressed(description_))
        gl_.CompressedTexImage2D(imageTarget(face), level, format.stored, width, height, 0, layerBytes, nullptr);
    else if (isArray)
        gl_.TexImage3D(target(), level, stored, width, height, layers, 0, format.channels, format.type, nullptr);
    else
        gl_.TexImage2D(imageTarget(face), level, stored, width, height, 0, format.channels, format.type, nullptr);
}

GLenum Texture::target() const {
    constexpr std::array<GLenum, 3> targets{GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_2D_ARRAY};
    if (isRenderbuffer(description_)) return GL_RENDERBUFFER;
    return description_.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : targets[static_cast<int>(description_.kind)];
}

GLenum Texture::imageTarget(int layer) const {
    return description_.kind == TextureKind::Cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer : target();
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
    if (isCompressed(description_) && !keepsBlocksWhole(area, whole))
        fail(ErrorCode::InvalidArgument, "the area cuts through the compressed texture's blocks of 4x4");
    const FormatTraits traits = traitsOf(description_.format);
    const std::size_t needed = traits.uploadedBytes * traits.elementsIn(area.width, area.height);
    if (texels.size() != needed)
        fail(ErrorCode::InvalidArgument, area.width, 'x', area.height, " texels need ", needed, " bytes, not ",
             texels.size());

    edit();
    send(surface, area, texels);
    device_.statistics.uploadedBytes += needed;
}

void Texture::send(const TextureSurface& surface, const Rectangle& area, std::span<const std::byte> texels) const {
    const Format format = formatOf(description_.format);
    const auto [x, y, width, height] = area;
    const int level = surface.level, layer = surface.layer;
    const auto size = static_cast<GLsizei>(texels.size());
    const bool isArray = description_.kind == TextureKind::Array;
    if (isCompressed(description_) && isArray)
        gl_.CompressedTexSubImage3D(target(), level, x, y, layer, width, height, 1, format.stored, size, texels.data());
    else if (isCompressed(description_))
        gl_.CompressedTexSubImage2D(imageTarget(layer), level, x, y, width, height, format.stored, size, texels.data());
    else if (isArray)
        gl_.TexSubImage3D(target(), level, x, y, layer, width, height, 1, format.channels, format.type, texels.data());
    else
        gl_.TexSubImage2D(imageTarget(layer), level, x, y, width, height, format.channels, format.type, texels.data());
}

void Texture::generateMipmaps() {
    if (isCompressed(description_))
        fail(ErrorCode::InvalidArgument, "the device cannot make mipmaps of a compressed texture; upload each level");
    edit();
    device_.allowAllWrites();
    gl_.GenerateMipmap(target());
}

void Texture::limitLevels(int first, int last) const {
    device_.editTexture(target(), name());
    gl_.TexParameteri(target(), GL_TEXTURE_BASE_LEVEL, first);
    gl_.TexParameteri(target(), GL_TEXTURE_MAX_LEVEL, last);
}

void Texture::attach(const TextureSurface& surface, GLenum attachment) const {
    if (isCompressed(description_)) fail(ErrorCode::InvalidArgument, "a compressed texture cannot be drawn into");
    if (isRenderbuffer(description_))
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
