#pragma once

#include "gpu/gl/contexts/context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace sheaf::gl {

/// Whether one of EGL's lists, which may be null, has that extension.
[[nodiscard]] inline bool hasEglExtension(const char* list, const std::string& name) {
    return list && (std::string(list) + ' ').find(name + ' ') != std::string::npos;
}

/// The display is never terminated: every context on the device shares it, in this library or not.
[[nodiscard]] std::unique_ptr<Context> createEglContext(EGLDisplay display, const TierInfo& tier, bool debug);

} // namespace sheaf::gl
