#include "gpu/gl/gl_presenter.hpp"

namespace sheaf::gl {

void Presenter::bind(const Destination& destination) {
    const GladGLContext& gl = device_.api;
    const bool exists = destination.framebuffer == 0 || gl.IsFramebuffer(destination.framebuffer) == GL_TRUE;
    if (exists) device_.bindFramebuffer(destination.framebuffer);
    if (!exists || gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        fail(ErrorCode::InvalidArgument, "framebuffer ", destination.framebuffer, " does not exist or is not complete");
}

GLint Presenter::attachmentParameter(GLenum attachment, GLenum name) const {
    GLint value = 0;
    device_.api.GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment, name, &value);
    return value;
}

bool Presenter::encodesByItself(const Destination& destination) const {
    const GLenum color = destination.framebuffer == 0 ? GL_BACK : GL_COLOR_ATTACHMENT0;
    return device_.tier == GlTier::Es30 &&
           attachmentParameter(color, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
}

void Presenter::present(const SampledTexture& picture, const Destination& destination) {
    bind(destination);
    // Desktop drivers misreport a window's encoding, so there the shader always encodes.
    device_.setSrgbEncoding(false);
    const std::array<Uniform, 3> uniforms{
        {{"source", picture}, {"encodes", !encodesByItself(destination)}, {"farDepth", 0}}};
    const bool blends = destination.blend || destination.depth.read;
    const RenderState state{.depthTest = DepthTest::Always,
                            .writeDepth = false,
                            .blend = blends ? BlendMode::PremultipliedAlpha : BlendMode::Replace};
    filler_.fill("sheaf/screen/present.frag", uniforms, state, destination.viewport);
}

void Presenter::presentDepth(const SampledTexture& depth, const Destination& destination) {
    static_cast<void>(depthFormatOf(destination));
    const SharedDepth& shared = destination.depth;
    const std::array<Uniform, 3> uniforms{{{"source", depth}, {"isReversed", shared.isReversed}, {"farDepth", 0}}};
    const DepthTest nearer = shared.isReversed ? DepthTest::Greater : DepthTest::Less;
    const RenderState state{.depthTest = destination.blend || shared.read ? nearer : DepthTest::Always,
                            .writeColor = glm::bvec4(false)};
    filler_.fill("sheaf/screen/present_depth.frag", uniforms, state, destination.viewport);
}

TextureFormat Presenter::depthFormatOf(const Destination& destination) {
    bind(destination);
    const bool isWindow = destination.framebuffer == 0;
    const auto bitsOf = [&](GLenum attachment, GLenum size) {
        const bool exists = attachmentParameter(attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
        return exists ? attachmentParameter(attachment, size) : 0;
    };
    const GLenum depth = isWindow ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    const int bits = bitsOf(depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    const bool hasStencil = bitsOf(isWindow ? GL_STENCIL : depth, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (bits == 0)
        fail(ErrorCode::InvalidArgument, "framebuffer ", destination.framebuffer, " has no depth buffer to share");
    if (bits == 16 && !hasStencil) return TextureFormat::Depth16;
    if (bits == 24) return hasStencil ? TextureFormat::Depth24Stencil8 : TextureFormat::Depth24;
    if (attachmentParameter(depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        return hasStencil ? TextureFormat::Depth32FloatStencil8 : TextureFormat::Depth32Float;
    fail(ErrorCode::Unsupported, "framebuffer ", destination.framebuffer, " has depths of ", bits,
         " bits; to share them, use 16, 24 or floats");
}

void Presenter::copyDepth(const Destination& destination, const Target& to) {
    const TextureDescription& surface = to.surface(Aspect::Depth);
    if (surface.format != depthFormatOf(destination) || surface.samples > 1)
        fail(ErrorCode::InvalidArgument, "a copy of the application's depth needs the same format, not multisampled");
    to.copyFrom(destination.framebuffer, destination.viewport, Aspect::Depth);
}

} // namespace sheaf::gl
