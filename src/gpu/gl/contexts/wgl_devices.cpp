#include "core/text.hpp"
#include "gpu/gl/contexts/own_context.hpp"

#include <windows.h>

namespace sheaf::gl {
namespace {

// From WGL_ARB_create_context and its two extensions for profiles, which Windows has no header for.
constexpr int majorVersion = 0x2091, minorVersion = 0x2092, contextFlags = 0x2094, profileMask = 0x9126;
constexpr int debugFlag = 1, coreProfile = 1, esProfile = 4;
using CreateContext = HGLRC(WINAPI*)(HDC, HGLRC, const int*);

[[noreturn]] void failWgl(const char* action) {
    fail(ErrorCode::Device, action, " (Windows error 0x", std::hex, GetLastError(), ')');
}

/// WGL makes contexts only for windows. This one is never shown.
class HiddenWindow {
public:
    HiddenWindow()
        : window_(CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr)),
          surface_(window_ ? GetDC(window_) : nullptr) {}
    HiddenWindow(const HiddenWindow&) = delete;
    HiddenWindow& operator=(const HiddenWindow&) = delete;
    ~HiddenWindow() {
        if (surface_) ReleaseDC(window_, surface_);
        if (window_) DestroyWindow(window_);
    }

    /// Null if the window could not be made.
    [[nodiscard]] HDC surface() const { return surface_; }

private:
    HWND window_;
    HDC surface_;
};

class WglContext final : public OwnContext {
public:
    WglContext(const TierInfo& tier, bool debug) {
        if (!window_.surface()) failWgl("cannot make a hidden window");
        const PIXELFORMATDESCRIPTOR format{.nSize = sizeof(PIXELFORMATDESCRIPTOR),
                                           .nVersion = 1,
                                           .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                           .iPixelType = PFD_TYPE_RGBA,
                                           .cColorBits = 24};
        if (!SetPixelFormat(window_.surface(), ChoosePixelFormat(window_.surface(), &format), &format))
            failWgl("the driver has no pixel format for OpenGL");

        const CreateContext create = findCreateContext();
        if (!create) fail(ErrorCode::Device, "the driver has nothing newer than OpenGL 2.1");
        const std::array attributes{majorVersion,
                                    tier.major,
                                    minorVersion,
                                    tier.minor,
                                    contextFlags,
                                    debug ? debugFlag : 0,
                                    profileMask,
                                    tier.isEs ? esProfile : coreProfile,
                                    0};
        context_ = create(window_.surface(), nullptr, attributes.data());
        if (!context_) failWgl("the driver refused a context");
    }
    ~WglContext() override {
        letGo();
        wglDeleteContext(context_);
    }

    [[nodiscard]] GetProcAddress::Function findFunction(const char* name) const override {
        // This comes first, since some drivers' wglGetProcAddress answers with a small number instead of null.
        const GetProcAddress::Function old = findUnlistedFunction(name);
        return old ? old : reinterpret_cast<GetProcAddress::Function>(wglGetProcAddress(name));
    }

private:
    /// The function that makes a modern context can be found only while an old one is current.
    [[nodiscard]] CreateContext findCreateContext() const {
        const Restorer restore = noteCurrent();
        HGLRC old = wglCreateContext(window_.surface());
        const bool isCurrent = old && wglMakeCurrent(window_.surface(), old);
        const GetProcAddress::Function found = isCurrent ? findFunction("wglCreateContextAttribsARB") : nullptr;
        restore();
        if (old) wglDeleteContext(old);
        return reinterpret_cast<CreateContext>(found);
    }

    [[nodiscard]] std::uintptr_t handle() const override { return reinterpret_cast<std::uintptr_t>(context_); }
    [[nodiscard]] std::uintptr_t currentHandle() const override {
        return reinterpret_cast<std::uintptr_t>(wglGetCurrentContext());
    }
    [[nodiscard]] Restorer noteCurrent() const override {
        return [surface = wglGetCurrentDC(), context = wglGetCurrentContext()] { wglMakeCurrent(surface, context); };
    }
    void bind() override {
        if (!wglMakeCurrent(window_.surface(), context_))
            failWgl("cannot use the OpenGL context here; use a renderer only on the thread that made it");
    }
    void unbind() const override { wglMakeCurrent(nullptr, nullptr); }

    HiddenWindow window_;
    HGLRC context_ = nullptr;
};

} // namespace

// Windows chooses the GPU, by its graphics settings for the program.
std::vector<HeadlessDevice> findHeadlessDevices() {
    return {{std::nullopt, [](const TierInfo& tier, bool debug) { return std::make_unique<WglContext>(tier, debug); }}};
}

std::string_view headlessAdvice() {
    return "install a GPU driver, or for software rendering put Mesa's opengl32.dll beside the program";
}

} // namespace sheaf::gl
