#pragma once

#include "support/stage.hpp"

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <cstdlib>

namespace sheaf::test {

/// An application's own context, on the tier that `SHEAF_GL` names, with a window of 64 by 64 pixels.
class Host {
public:
    Host() {
        const char* tier = std::getenv("SHEAF_GL");
        isEs = tier && tier[0] == 'e';
        REQUIRE(eglInitialize(display_, nullptr, nullptr));
        eglBindAPI(isEs ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
        const EGLint wanted[] = {EGL_SURFACE_TYPE,
                                 EGL_PBUFFER_BIT,
                                 EGL_RENDERABLE_TYPE,
                                 isEs ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                                 EGL_RED_SIZE,
                                 8,
                                 EGL_ALPHA_SIZE,
                                 8,
                                 EGL_DEPTH_SIZE,
                                 24,
                                 EGL_STENCIL_SIZE,
                                 8,
                                 EGL_NONE};
        EGLConfig config = nullptr;
        EGLint count = 0;
        eglChooseConfig(display_, wanted, &config, 1, &count);
        const EGLint size[] = {EGL_WIDTH, 64, EGL_HEIGHT, 64, EGL_NONE};
        const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                                  3,
                                  EGL_CONTEXT_MINOR_VERSION,
                                  isEs ? 0 : 3,
                                  EGL_CONTEXT_OPENGL_DEBUG,
                                  EGL_TRUE,
                                  EGL_NONE};
        surface_ = eglCreatePbufferSurface(display_, config, size);
        context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, version);
        REQUIRE(eglMakeCurrent(display_, surface_, surface_, context_));
    }
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
        eglDestroySurface(display_, surface_);
    }

    [[nodiscard]] static std::unique_ptr<IRenderer> makeRenderer() {
        return createHostRenderer(eglGetProcAddress,
                                  {.onDriverError = [](std::string_view message) { FAIL_CHECK(message); }});
    }

    /// The stored values of the framebuffer that is bound for reading, from its bottom left.
    [[nodiscard]] static glm::ivec4 pixel(int x, int y) {
        glm::u8vec4 value(0);
        glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &value.x);
        return value;
    }

    bool isEs = false;

private:
    EGLDisplay display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    EGLSurface surface_;
    EGLContext context_;
};

} // namespace sheaf::test
