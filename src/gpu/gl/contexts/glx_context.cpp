#include "gpu/gl/contexts/glx_context.hpp"

#include <memory>

#ifdef __linux__
#include <dlfcn.h>
#endif

namespace sheaf::gl {

#ifdef __linux__

// Sheaf links no window system, so it borrows the library that the application has loaded.
std::function<void()> releaseGlxContext() {
    void* const loaded = dlopen("libGLX.so.0", RTLD_LAZY | RTLD_NOLOAD);
    if (!loaded) return {};
    const std::shared_ptr<void> library(loaded, dlclose);

    using Drawable = unsigned long;
    const auto pointerFrom = [&](const char* name) { return reinterpret_cast<void* (*)()>(dlsym(loaded, name))(); };
    const auto drawableFrom = [&](const char* name) { return reinterpret_cast<Drawable (*)()>(dlsym(loaded, name))(); };
    void* const context = pointerFrom("glXGetCurrentContext");
    if (!context) return {};
    void* const display = pointerFrom("glXGetCurrentDisplay");
    const Drawable draw = drawableFrom("glXGetCurrentDrawable"), read = drawableFrom("glXGetCurrentReadDrawable");

    const auto makeCurrent =
        reinterpret_cast<int (*)(void*, Drawable, Drawable, void*)>(dlsym(loaded, "glXMakeContextCurrent"));
    makeCurrent(display, 0, 0, nullptr);
    return [library, makeCurrent, display, draw, read, context] { makeCurrent(display, draw, read, context); };
}

#else

std::function<void()> releaseGlxContext() {
    return {};
}

#endif

} // namespace sheaf::gl
