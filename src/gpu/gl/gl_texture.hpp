#pragma once

#include "core/slot_map.hpp"
#include "gpu/gl/gl_device.hpp"

namespace sheaf::gl {

/// A texture, or a renderbuffer if it has samples that need not be read: OpenGL ES 3.0 has no textures for those.
class Texture : public Object {
public:
    Texture(Device& device, const TextureDescription& description);

    [[nodiscard]] const TextureDescription& description() const { return description_; }
    /// `GL_TEXTURE_2D` and the like, or `GL_RENDERBUFFER`.
    [[nodiscard]] GLenum target() const;
    /// Throws if the texture has no such surface.
    [[nodiscard]] Rectangle extent(const TextureSurface& surface) const;

    void update(const TextureSurface& surface, Rectangle area, std::span<const std::byte> texels);
    /// Of every layer.
    void generateMipmaps();
    /// Lets shaders see only these levels, so that another can be drawn into.
    void limitLevels(int first, int last) const;
    /// Attaches a surface to the bound framebuffer.
    void attach(const TextureSurface& surface, GLenum attachment) const;

private:
    void checkDescription() const;
    void allocateSamples() const;
    void allocateLevels() const;
    /// One level of a face, or of all layers of an array.
    void allocateImage(int level, int face) const;
    void send(const TextureSurface& surface, const Rectangle& area, std::span<const std::byte> texels) const;
    void edit() const;
    [[nodiscard]] GLenum imageTarget(int layer) const;

    TextureDescription description_;
};

using Textures = SlotMap<TextureId, std::unique_ptr<Texture>>;

class SamplerObject : public Object {
public:
    SamplerObject(Device& device, const SamplerDescription& description);
};

using Samplers = SlotMap<SamplerId, std::unique_ptr<SamplerObject>>;

} // namespace sheaf::gl
