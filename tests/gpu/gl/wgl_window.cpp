#include "gpu/gl/host_window.hpp"
#include "support/test.hpp"

#include <windows.h>

namespace sheaf::test {

struct HostWindow::State {
    HWND window = nullptr;
    HDC surface = nullptr;
    HGLRC context = nullptr;
};

// It makes its context in the old way, as simple programs do, and so gets the compatibility profile.
HostWindow::HostWindow(bool isEs) : state_(std::make_unique<State>()) {
    REQUIRE_FALSE(isEs);
    auto& [window, surface, context] = *state_;
    window =
        CreateWindowExW(0, L"STATIC", L"", WS_POPUP | WS_VISIBLE, 0, 0, 64, 64, nullptr, nullptr, nullptr, nullptr);
    surface = GetDC(window);
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof(PIXELFORMATDESCRIPTOR),
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                       .iPixelType = PFD_TYPE_RGBA,
                                       .cColorBits = 24,
                                       .cAlphaBits = 8,
                                       .cDepthBits = 24,
                                       .cStencilBits = 8};
    REQUIRE(SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format));
    context = wglCreateContext(surface);
    REQUIRE(wglMakeCurrent(surface, context));
}

HostWindow::~HostWindow() {
    wglMakeCurrent(nullptr, nullptr);
    wglDeleteContext(state_->context);
    ReleaseDC(state_->window, state_->surface);
    DestroyWindow(state_->window);
}

bool HostWindow::isCurrent() const {
    return wglGetCurrentContext() == state_->context && wglGetCurrentDC() == state_->surface;
}

GetProcAddress::Function HostWindow::find(const char* name) {
    return reinterpret_cast<GetProcAddress::Function>(wglGetProcAddress(name));
}

GetProcAddress::Function HostWindow::findAny(const char* name) {
    const FARPROC old = ::GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return old ? reinterpret_cast<GetProcAddress::Function>(old) : find(name);
}

} // namespace sheaf::test
