#include "gpu/gl/host_window.hpp"
#include "support/test.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace sheaf::test {

struct HostWindow::State {
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLSurface surface = EGL_NO_SURFACE;
    EGLContext context = EGL_NO_CONTEXT;
};

HostWindow::HostWindow(bool isEs) : state_(std::make_unique<State>()) {
    auto& [display, surface, context] = *state_;
    // NVIDIA's driver has no surfaceless display, and ANGLE lists no devices.
    const auto listDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLDeviceEXT device = nullptr;
    EGLint count = 0;
    if (listDevices) listDevices(1, &device, &count);
    display = eglGetPlatformDisplay(device ? EGL_PLATFORM_DEVICE_EXT : EGL_PLATFORM_SURFACELESS_MESA, device, nullptr);
    REQUIRE(eglInitialize(display, nullptr, nullptr));

    eglBindAPI(isEs ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    // clang-format off
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE, isEs ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                             EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8,
                             EGL_NONE};
    // clang-format on
    EGLConfig config = nullptr;
    eglChooseConfig(display, wanted, &config, 1, &count);
    const EGLint size[] = {EGL_WIDTH, 64, EGL_HEIGHT, 64, EGL_NONE};
    const EGLint version[] = {
        EGL_CONTEXT_MAJOR_VERSION,        3,       EGL_CONTEXT_MINOR_VERSION, isEs ? 0 : 3, EGL_CONTEXT_FLAGS_KHR,
        EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR, EGL_NONE};
    surface = eglCreatePbufferSurface(display, config, size);
    context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    REQUIRE(eglMakeCurrent(display, surface, surface, context));
}

HostWindow::~HostWindow() {
    eglMakeCurrent(state_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(state_->display, state_->context);
    eglDestroySurface(state_->display, state_->surface);
}

bool HostWindow::isCurrent() const {
    return eglGetCurrentContext() == state_->context && eglGetCurrentSurface(EGL_DRAW) == state_->surface;
}

GetProcAddress::Function HostWindow::find(const char* name) {
    return eglGetProcAddress(name);
}

GetProcAddress::Function HostWindow::findAny(const char* name) {
    return find(name);
}

} // namespace sheaf::test
