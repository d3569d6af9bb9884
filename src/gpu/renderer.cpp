#include <sheaf/gpu/renderer.hpp>

#include "core/text.hpp"

namespace sheaf {
namespace {

[[noreturn]] void refuseHostFramebuffer(const IRenderer& renderer) {
    fail(ErrorCode::Unsupported, renderer.capabilities().api, " cannot use a framebuffer of the application");
}

} // namespace

IRenderer::IRenderer() : self_(std::make_shared<IRenderer*>(this)) {}

IRenderer::~IRenderer() = default;

Owned<ProgramId> IRenderer::startProgram(const ProgramDescription& description) {
    return createProgram(description);
}

void IRenderer::present(TextureId /*picture*/, const Destination& /*destination*/) {
    refuseHostFramebuffer(*this);
}

void IRenderer::presentDepth(TextureId /*depth*/, const Destination& /*destination*/) {
    refuseHostFramebuffer(*this);
}

TextureFormat IRenderer::depthFormatOf(const Destination& /*destination*/) {
    refuseHostFramebuffer(*this);
}

void IRenderer::copyDepthFrom(const Destination& /*destination*/, TargetId /*to*/) {
    refuseHostFramebuffer(*this);
}

} // namespace sheaf
