#include <sheaf/gpu/headless.hpp>

#include "core/text.hpp"

namespace sheaf {

std::vector<DeviceInfo> listDevices() {
    return {};
}

std::unique_ptr<IRenderer> createHeadlessRenderer(const GlOptions& /*options*/, std::optional<int> /*device*/) {
    fail(ErrorCode::Unsupported, "this Sheaf was built without EGL, so it can only draw in your own OpenGL context");
}

} // namespace sheaf
