#include "gpu/gl/contexts/own_context.hpp"

namespace sheaf::gl {

std::vector<HeadlessDevice> findHeadlessDevices() {
    return {};
}

std::string_view headlessAdvice() {
    return "this Sheaf was built without EGL, so it can only draw in your own OpenGL context";
}

} // namespace sheaf::gl
