#pragma once

#include <functional>

namespace sheaf::gl {

/// Linux lets a thread have a context of GLX or one of EGL, but not both. If the application has one of GLX current,
/// this releases it, and returns what makes it current again.
[[nodiscard]] std::function<void()> releaseGlxContext();

} // namespace sheaf::gl
