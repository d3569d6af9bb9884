#include <sheaf/gpu/renderer.hpp>

#include "core/text.hpp"

namespace sheaf {

IRenderer::IRenderer() : self_(std::make_shared<IRenderer*>(this)) {}

IRenderer::~IRenderer() = default;

void IRenderer::present(TextureId /*picture*/, const Destination& /*destination*/) {
    fail(ErrorCode::Unsupported, capabilities().api, " cannot draw into a framebuffer of the application");
}

} // namespace sheaf
