#pragma once

#include "gpu/gl/gl_geometry.hpp"
#include "gpu/gl/gl_program.hpp"
#include "gpu/gl/gl_target.hpp"

namespace sheaf::gl {

/// Does all that touches the host's framebuffers. It draws into them, which a blit could not do for every kind.
class Presenter {
public:
    /// `commands` is the geometry's scratch space.
    Presenter(Device& device, UniformSources& sources, Buffer& commands);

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
    /// Compiles the fragment shader into `program` the first time.
    void fill(std::optional<Program>& program, const char* file, std::span<const Uniform> uniforms,
              const RenderState& state, const Rectangle& viewport);

    Device& device_;
    UniformSources& sources_;
    Buffer& commands_;
    Geometry triangle_;
    std::optional<Program> colorProgram_, depthProgram_;
};

} // namespace sheaf::gl
