#pragma once

#include "gpu/gl/gl_buffer.hpp"
#include "gpu/gl/gl_texture.hpp"

namespace sheaf::gl {

/// A framebuffer.
class Target : public Object {
public:
    Target(Device& device, const Textures& textures, TargetDescription description);

    void begin(const PassDescription& pass) const;
    /// Discards what the pass does not store.
    void end(const PassDescription& pass) const;
    void copyTo(const Target& destination, Aspect aspect) const;
    /// From any framebuffer with the same format, to the same pixels.
    void copyFrom(GLuint framebuffer, const Rectangle& area, Aspect aspect) const;
    /// Throws if the target has no such surface.
    [[nodiscard]] const TextureDescription& surface(Aspect aspect, int colorIndex = 0) const;
    [[nodiscard]] Image read(int colorIndex) const;
    [[nodiscard]] std::unique_ptr<Buffer> startRead(int colorIndex) const;

private:
    /// Integers count as floats here, which have their size.
    [[nodiscard]] ImageFormat readFormat(int colorIndex) const;
    void readInto(int colorIndex, void* destination) const;
    /// Throws if a texture has gone.
    void bind() const;
    void clear(const PassDescription& pass) const;
    void discard(const Rectangle& area, bool colors, bool depth) const;
    [[nodiscard]] Rectangle viewportOf(const PassDescription& pass) const;
    [[nodiscard]] FormatTraits::Content contentOf(Aspect aspect, int colorIndex = 0) const;
    [[nodiscard]] GLenum depthAttachment() const;

    const Textures& textures_;
    TargetDescription description_;
    Rectangle extent_;
};

} // namespace sheaf::gl
