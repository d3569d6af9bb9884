#include <sheaf/gpu/renderer.hpp>

namespace sheaf {

IRenderer::IRenderer() : self_(std::make_shared<IRenderer*>(this)) {}

IRenderer::~IRenderer() = default;

} // namespace sheaf
