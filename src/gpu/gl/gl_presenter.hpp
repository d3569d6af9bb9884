#pragma once

#include "gpu/gl/gl_screen_filler.hpp"
#include "gpu/gl/gl_target.hpp"

namespace sheaf::gl {

/// Does all that touches the host's framebuffers. It draws into them, which a blit could not do for every kind.
class Presenter {
public:
    Presenter(Device& device, ScreenFiller& filler) : device_(device), filler_(filler) {}

    void present(const SampledTexture& picture, const Destination& destination);
    void presentDepth(const SampledTexture& depth, const Destination& destination);
    [[nodiscard]] TextureFormat depthFormatOf(const Destination& destination);
    void copyDepth(const Destination& destination, const Target& to);

private:
    /// Throws unless it can be drawn into.
    void bind(const Destination& destination);
    [[nodiscard]] GLint attachmentParameter(GLenum attachment, GLenum name) const;
    /// Whether the bound framebuffer encodes as sRGB what is written to it, with no way to turn that off.
    [[nodiscard]] bool encodesByItself(const Destination& destination) const;

    Device& device_;
    ScreenFiller& filler_;
};

} // namespace sheaf::gl
