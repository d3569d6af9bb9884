#include "gpu/gl/gl_device.hpp"

// The part of Device that takes a context over in any state, and hands it back in a known one.
namespace sheaf::gl {
namespace {

// Of the compatibility profile, which the loader does not name.
constexpr GLenum alphaTest = 0x0BC0, lineStipple = 0x0B24, polygonStipple = 0x0B42, pointSmooth = 0x0B10;
constexpr GLenum webGlUnpackFlip = 0x9240, webGlUnpackPremultiply = 0x9241;

} // namespace

void Device::resetUnusedState() const {
    for (const GLenum feature : {GL_RASTERIZER_DISCARD, GL_SAMPLE_COVERAGE}) api.Disable(feature);
    api.LineWidth(1);
    api.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    api.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (const GLenum offset :
         {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
          GL_UNPACK_SKIP_ROWS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES})
        api.PixelStorei(offset, 0);
    if (extensions.isWebGl)
        for (const GLenum change : {webGlUnpackFlip, webGlUnpackPremultiply}) api.PixelStorei(change, GL_FALSE);
    if (tier == GlTier::Es30) return api.DepthRangef(0, 1);

    for (const GLenum feature : {GL_COLOR_LOGIC_OP, GL_DEPTH_CLAMP, GL_LINE_SMOOTH, GL_POLYGON_SMOOTH, GL_SAMPLE_MASK,
                                 GL_SAMPLE_ALPHA_TO_ONE, GL_POLYGON_OFFSET_LINE})
        api.Disable(feature);
    api.Enable(GL_MULTISAMPLE);
    api.DepthRange(0, 1);
    api.ClampColor(GL_CLAMP_READ_COLOR, GL_FIXED_ONLY);
    api.PixelStorei(GL_PACK_SWAP_BYTES, GL_FALSE);
    api.PixelStorei(GL_UNPACK_SWAP_BYTES, GL_FALSE);
    if (api.VERSION_4_0 != 0) api.Disable(GL_SAMPLE_SHADING);
    if (api.VERSION_4_3 != 0) api.Disable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    if (api.VERSION_4_5 != 0) api.ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    if ((number(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0)
        for (const GLenum feature : {alphaTest, lineStipple, polygonStipple, pointSmooth}) api.Disable(feature);
}

void Device::setFixedState(bool isOurs) const {
    enable(GL_DEPTH_TEST, isOurs);
    enable(GL_DITHER, !isOurs);
    api.PixelStorei(GL_UNPACK_ALIGNMENT, isOurs ? 1 : 4);
    api.PixelStorei(GL_PACK_ALIGNMENT, isOurs ? 1 : 4);
    // OpenGL ES always behaves as if these were on.
    if (tier != GlTier::Es30)
        for (const GLenum feature : {GL_TEXTURE_CUBE_MAP_SEAMLESS, GL_PROGRAM_POINT_SIZE}) enable(feature, isOurs);
}

void Device::takeOver() {
    // The host's errors would pass for ours. In a browser, asking for them waits for another process.
    if (!extensions.isWebGl || pollsForErrors()) takeErrors(false);
    host_.drawFramebuffer = number(GL_DRAW_FRAMEBUFFER_BINDING);
    host_.readFramebuffer = number(GL_READ_FRAMEBUFFER_BINDING);
    host_.uniformBuffer = number(GL_UNIFORM_BUFFER_BINDING);
    api.GetIntegerv(GL_VIEWPORT, host_.viewport.data());
    resetUnusedState();
    setFixedState(true);
    known_ = {};
    std::ranges::fill(units_, Unit{});
    blocks_.clear();
    ++handovers_;
}

BlockBinding Device::readBlockBinding(GLuint binding) const {
    GLint buffer = 0;
    GLint64 offset = 0, size = 0;
    api.GetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, binding, &buffer);
    api.GetInteger64i_v(GL_UNIFORM_BUFFER_START, binding, &offset);
    api.GetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, binding, &size);
    return {static_cast<GLuint>(buffer), static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(size)};
}

// Applications often bind their blocks once, at the start.
void Device::restoreBlockBindings() {
    for (GLuint binding = 0; binding < blocks_.size(); ++binding) {
        const std::optional<BlockBinding>& block = blocks_[binding].ofHost;
        if (!block) continue;
        if (block->buffer != 0 && block->size > 0)
            api.BindBufferRange(GL_UNIFORM_BUFFER, binding, block->buffer, block->offset, block->size);
        else
            api.BindBufferBase(GL_UNIFORM_BUFFER, binding, block->buffer);
    }
    api.BindBuffer(GL_UNIFORM_BUFFER, host_.uniformBuffer);
}

void Device::handBack() {
    setFixedState(false);
    setRenderState({.cull = CullMode::None});
    if (known_.stencilRules) setStencilRules({});
    setClipDistances(0);
    setFlatFromAnyVertex(false);
    setSrgbEncoding(false);
    restoreBlockBindings();
    setScissor(std::nullopt);
    setZeroToOneDepth(false);
    setRestartIndex(std::nullopt);
    useProgram(0);
    bindVertexArray(0);
    for (GLuint unit = 0; unit < units_.size(); ++unit) {
        if (!units_[unit].isUsed) continue;
        selectUnit(unit);
        for (const GLenum target : {GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_2D_ARRAY})
            api.BindTexture(target, 0);
        if (capabilities.readableSamples) api.BindTexture(GL_TEXTURE_2D_MULTISAMPLE, 0);
        api.BindSampler(unit, 0);
    }
    selectUnit(0);
    for (const GLenum target : {GL_ARRAY_BUFFER, GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER}) api.BindBuffer(target, 0);
    if (extensions.multiDrawIndirect) api.BindBuffer(GL_DRAW_INDIRECT_BUFFER, 0);
    api.BindRenderbuffer(GL_RENDERBUFFER, 0);
    api.BindFramebuffer(GL_DRAW_FRAMEBUFFER, host_.drawFramebuffer);
    api.BindFramebuffer(GL_READ_FRAMEBUFFER, host_.readFramebuffer);
    api.Viewport(host_.viewport[0], host_.viewport[1], host_.viewport[2], host_.viewport[3]);
}

} // namespace sheaf::gl
