#include "gpu/gl/gl_presenter.hpp"

namespace sheaf::gl {
namespace {

Program makeProgram(Device& device, GlobalUniforms& globals) {
    const Shader vertex = Shader::builtin("sheaf/screen/screen.vert"),
                 fragment = Shader::builtin("sheaf/screen/present.frag");
    return {device, {&vertex, &fragment}, globals};
}

} // namespace

Presenter::Presenter(Device& device, const Buffers& buffers, GlobalUniforms& globals)
    : device_(device), program_(makeProgram(device, globals)), triangle_(device, buffers, {}) {}

bool Presenter::encodesByItself(const Destination& destination) const {
    if (device_.tier != GlTier::Es30) return false;
    GLint encoding = GL_LINEAR;
    device_.api.GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER,
                                                    destination.framebuffer == 0 ? GL_BACK : GL_COLOR_ATTACHMENT0,
                                                    GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, &encoding);
    return encoding == GL_SRGB;
}

void Presenter::present(const SampledTexture& picture, const Destination& destination, const Textures& textures,
                        const Samplers& samplers, Buffer& commands) {
    const GladGLContext& gl = device_.api;
    const bool exists = destination.framebuffer == 0 || gl.IsFramebuffer(destination.framebuffer) == GL_TRUE;
    if (exists) device_.bindFramebuffer(destination.framebuffer);
    if (!exists || gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        fail(ErrorCode::InvalidArgument, "framebuffer ", destination.framebuffer, " does not exist or is not complete");

    const std::array<Uniform, 3> uniforms{
        {{"source", picture}, {"encodes", !encodesByItself(destination)}, {"farDepth", 0}}};
    program_.use(uniforms, textures, samplers);
    device_.setViewport(destination.viewport);
    device_.setScissor(std::nullopt);
    device_.setRenderState({.depthTest = DepthTest::Always,
                            .writeDepth = false,
                            .blend = destination.blend ? BlendMode::PremultipliedAlpha : BlendMode::Replace});
    // Desktop drivers misreport a window's encoding, so there the shader always encodes.
    if (device_.tier != GlTier::Es30) gl.Disable(GL_FRAMEBUFFER_SRGB);
    const DrawRange range{.count = 3};
    triangle_.draw({.ranges = {&range, 1}}, commands);
    if (device_.tier != GlTier::Es30) gl.Enable(GL_FRAMEBUFFER_SRGB);
}

} // namespace sheaf::gl
