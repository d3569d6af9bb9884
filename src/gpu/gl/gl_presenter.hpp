#pragma once

#include "gpu/gl/gl_geometry.hpp"
#include "gpu/gl/gl_program.hpp"

namespace sheaf::gl {

/// Draws a picture into one of the host's framebuffers, which a blit could not do for every kind of them.
class Presenter {
public:
    Presenter(Device& device, const Buffers& buffers, GlobalUniforms& globals);

    void present(const SampledTexture& picture, const Destination& destination, const Textures& textures,
                 const Samplers& samplers, Buffer& commands);

private:
    /// Whether the bound framebuffer encodes as sRGB what is written to it, with no way to turn that off.
    [[nodiscard]] bool encodesByItself(const Destination& destination) const;

    Device& device_;
    Program program_;
    Geometry triangle_;
};

} // namespace sheaf::gl
