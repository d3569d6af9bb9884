#include "core/text.hpp"
#include "gpu/gl/gl_device.hpp"

// The part of Device that sets the fixed-function state of a draw.
namespace sheaf::gl {
namespace {

GLenum comparisonOf(DepthTest test) {
    constexpr std::array<GLenum, 8> functions{GL_ALWAYS, GL_LESS,    GL_LEQUAL,   GL_EQUAL,
                                              GL_GEQUAL, GL_GREATER, GL_NOTEQUAL, GL_NEVER};
    return functions[static_cast<int>(test)];
}

GLenum operationOf(StencilChange change) {
    constexpr std::array<GLenum, 6> operations{GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR_WRAP, GL_DECR_WRAP, GL_INVERT};
    return operations[static_cast<int>(change)];
}

struct BlendFormula {
    GLenum colorSource, destination, alphaSource;
    GLenum equation = GL_FUNC_ADD;
    GLenum alphaDestination = destination;
};

BlendFormula formulaOf(BlendMode mode) {
    switch (mode) {
    case BlendMode::Replace: break;
    case BlendMode::Alpha: return {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE};
    case BlendMode::PremultipliedAlpha: return {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE};
    case BlendMode::Add: return {GL_ONE, GL_ONE, GL_ONE};
    case BlendMode::Multiply: return {GL_DST_COLOR, GL_ZERO, GL_DST_ALPHA};
    case BlendMode::Under: return {GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ONE_MINUS_DST_ALPHA};
    case BlendMode::Min: return {GL_ONE, GL_ONE, GL_ONE, GL_MIN};
    case BlendMode::Max: return {GL_ONE, GL_ONE, GL_ONE, GL_MAX};
    case BlendMode::Glow: return {GL_ONE, GL_ONE, GL_ONE, GL_FUNC_ADD, GL_ONE_MINUS_SRC_ALPHA};
    }
    return {GL_ONE, GL_ZERO, GL_ONE};
}

/// The same calls have three names: OpenGL 4.0's, and those of an extension each for 3.3 and for ES.
void blendOneSurface(const GladGLContext& gl, GLuint surface, BlendMode mode) {
    const bool isCore = gl.VERSION_4_0 != 0, isEs = gl.OES_draw_buffers_indexed != 0;
    const auto enable = isEs ? gl.EnableiOES : gl.Enablei;
    const auto disable = isEs ? gl.DisableiOES : gl.Disablei;
    const auto setEquation = isEs ? gl.BlendEquationiOES : isCore ? gl.BlendEquationi : gl.BlendEquationiARB;
    const auto setFactors = isEs ? gl.BlendFuncSeparateiOES : isCore ? gl.BlendFuncSeparatei : gl.BlendFuncSeparateiARB;

    const BlendFormula formula = formulaOf(mode);
    (mode == BlendMode::Replace ? disable : enable)(GL_BLEND, surface);
    setEquation(surface, formula.equation);
    setFactors(surface, formula.colorSource, formula.destination, formula.alphaSource, formula.alphaDestination);
}

} // namespace

void Device::checkRenderState(const RenderState& state) const {
    if (state.wireframe && !capabilities.wireframe)
        fail(ErrorCode::Unsupported, capabilities.api, " cannot draw wireframes");
    if (!capabilities.blendEachSurface && state.blendEachSurface != RenderState().blendEachSurface)
        fail(ErrorCode::Unsupported, capabilities.device, " cannot blend each surface of a target in its own way");
}

void Device::setRenderState(const RenderState& state) {
    if (changes(known_.cull, state.cull)) {
        enable(GL_CULL_FACE, state.cull != CullMode::None);
        api.CullFace(state.cull == CullMode::Front ? GL_FRONT : GL_BACK);
    }
    if (changes(known_.frontIsClockwise, state.frontIsClockwise))
        api.FrontFace(state.frontIsClockwise ? GL_CW : GL_CCW);
    if (capabilities.wireframe && changes(known_.wireframe, state.wireframe))
        api.PolygonMode(GL_FRONT_AND_BACK, state.wireframe ? GL_LINE : GL_FILL);
    if (changes(known_.alphaToCoverage, state.alphaToCoverage))
        enable(GL_SAMPLE_ALPHA_TO_COVERAGE, state.alphaToCoverage);
    setDepthState(state);
    setStencil(state.stencil);
    setBlending({state.blend, state.blendEachSurface});
    setColorWrite(state.writeColor);
}

void Device::setDepthState(const RenderState& state) {
    if (changes(known_.depthTest, state.depthTest)) api.DepthFunc(comparisonOf(state.depthTest));
    setDepthWrite(state.writeDepth);
    if (changes(known_.depthBias, state.depthBias)) {
        enable(GL_POLYGON_OFFSET_FILL, state.depthBias != glm::vec2(0));
        api.PolygonOffset(state.depthBias.x, state.depthBias.y);
    }
    if (!changes(known_.depthRange, state.depthRange)) return;
    if (tier == GlTier::Es30)
        api.DepthRangef(state.depthRange.x, state.depthRange.y);
    else
        api.DepthRange(state.depthRange.x, state.depthRange.y);
}

void Device::setBlending(const Blending& blending) {
    if (!changes(known_.blending, blending)) return;

    const BlendFormula formula = formulaOf(blending.ofAll);
    enable(GL_BLEND, blending.ofAll != BlendMode::Replace);
    api.BlendEquation(formula.equation);
    api.BlendFuncSeparate(formula.colorSource, formula.destination, formula.alphaSource, formula.alphaDestination);
    for (GLuint surface = 0; surface < blending.ofSurfaces.size(); ++surface)
        if (const std::optional<BlendMode>& own = blending.ofSurfaces[surface]) blendOneSurface(api, surface, *own);
}

void Device::setStencil(const Stencil& stencil) {
    const bool isUsed = stencil != Stencil();
    if (changes(known_.usesStencil, isUsed)) enable(GL_STENCIL_TEST, isUsed);
    if (isUsed) setStencilRules(stencil);
}

void Device::setStencilRules(const Stencil& stencil) {
    if (!changes(known_.stencilRules, stencil)) return;
    for (const auto& [side, face] : {std::pair(GL_FRONT, stencil.front), std::pair(GL_BACK, stencil.back)}) {
        api.StencilFuncSeparate(side, comparisonOf(face.test), stencil.reference, stencil.readMask);
        api.StencilOpSeparate(side, operationOf(face.onStencilFail), operationOf(face.onDepthFail),
                              operationOf(face.onPass));
    }
    api.StencilMask(stencil.writeMask);
}

void Device::setDepthWrite(bool enabled) {
    if (changes(known_.depthWrite, enabled)) api.DepthMask(enabled);
}

void Device::setColorWrite(const glm::bvec4& channels) {
    if (changes(known_.colorWrite, channels)) api.ColorMask(channels.r, channels.g, channels.b, channels.a);
}

void Device::setClipDistances(int count) {
    if (!extensions.hasClipDistances || !changes(known_.clipDistances, count)) return;
    for (int plane = 0; plane < 8; ++plane) enable(GL_CLIP_DISTANCE0 + plane, plane < count);
}

void Device::setFlatFromAnyVertex(bool isAllowed) {
    if (extensions.setProvokingVertex && changes(known_.flatFromFirstVertex, isAllowed))
        extensions.setProvokingVertex(isAllowed ? GL_FIRST_VERTEX_CONVENTION : GL_LAST_VERTEX_CONVENTION);
}

void Device::setSrgbEncoding(bool enabled) {
    if (tier != GlTier::Es30 && changes(known_.encodesSrgb, enabled)) enable(GL_FRAMEBUFFER_SRGB, enabled);
}

void Device::allowAllWrites() {
    setColorWrite(glm::bvec4(true));
    setDepthWrite(true);
    setSrgbEncoding(true);
}

} // namespace sheaf::gl
