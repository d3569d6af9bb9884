#pragma once

#include <sheaf/gpu/gl_options.hpp>
#include <sheaf/gpu/renderer.hpp>

#include <functional>
#include <memory>

namespace sheaf {

/// Finds OpenGL functions by name: `glfwGetProcAddress`, `SDL_GL_GetProcAddress`, `eglGetProcAddress`, or a lambda.
class GetProcAddress {
public:
    /// Any OpenGL function.
    using Function = void (*)();

    /// From anything that takes a name and returns a pointer.
    template <std::invocable<const char*> Find>
    GetProcAddress(Find find) : find_([find](const char* name) { return reinterpret_cast<Function>(find(name)); }) {}

    /// Null if the driver lacks it.
    Function operator()(const char* name) const { return find_(name); }

private:
    std::function<Function(const char*)> find_;
};

/// A renderer on the OpenGL or OpenGL ES context that is current. That context must be current for every call, and
/// when the renderer or its objects are destroyed, unless it has been abandoned. Each call assumes nothing about the
/// context's state. It leaves the framebuffers and the viewport as they were, and all else at OpenGL's defaults.
[[nodiscard]] SHEAF_API std::unique_ptr<IRenderer> createHostRenderer(const GetProcAddress& getProcAddress,
                                                                      const GlOptions& options = {});

} // namespace sheaf
