#include "core/fork_count.hpp"
#include "core/text.hpp"
#include "gpu/gl/contexts/egl.hpp"
#include "gpu/gl/contexts/glx_context.hpp"
#include "gpu/gl/contexts/own_context.hpp"

#include <cstdlib>

namespace sheaf::gl {
namespace {

[[noreturn]] void failEgl(const char* action, EGLint error = eglGetError()) {
    fail(ErrorCode::Device, action, " (EGL error 0x", std::hex, error, ')');
}

EGLConfig choosePbufferConfig(EGLDisplay display, const TierInfo& tier) {
    const EGLint kind = tier.isEs ? EGL_OPENGL_ES3_BIT_KHR : EGL_OPENGL_BIT;
    const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, kind, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (!eglChooseConfig(display, wanted.data(), &config, 1, &count) || count == 0)
        failEgl("the driver has no surface for this API");
    return config;
}

std::vector<EGLint> contextAttributes(const TierInfo& tier, bool debug, bool isEgl15) {
    std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION_KHR, tier.major, EGL_CONTEXT_MINOR_VERSION_KHR,
                                   tier.minor};
    if (debug && isEgl15) attributes.insert(attributes.end(), {EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE});
    if (debug && !isEgl15)
        attributes.insert(attributes.end(), {EGL_CONTEXT_FLAGS_KHR, EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR});
    attributes.push_back(EGL_NONE);
    return attributes;
}

class EglContext final : public OwnContext {
public:
    EglContext(EGLDisplay display, const TierInfo& tier, bool debug) : display_(display) {
        EGLint major = 0, minor = 0;
        if (!eglInitialize(display_, &major, &minor)) failEgl("the driver did not start");
        const char* extensions = eglQueryString(display_, EGL_EXTENSIONS);
        const bool needsSurface = !hasEglExtension(extensions, "EGL_KHR_surfaceless_context") ||
                                  !hasEglExtension(extensions, "EGL_KHR_no_config_context");
        EGLConfig config = needsSurface ? choosePbufferConfig(display_, tier) : nullptr;
        const std::vector<EGLint> attributes = contextAttributes(tier, debug, major > 1 || minor >= 5);

        const EGLenum apiBefore = eglQueryAPI();
        if (!eglBindAPI(tier.isEs ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) failEgl("the driver lacks this API");
        context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, attributes.data());
        const EGLint refusal = eglGetError();
        eglBindAPI(apiBefore);
        if (context_ == EGL_NO_CONTEXT) failEgl("the driver refused a context", refusal);

        constexpr std::array<EGLint, 5> onePixel{EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
        if (needsSurface) surface_ = eglCreatePbufferSurface(display_, config, onePixel.data());
    }
    ~EglContext() override {
        if (forks_ != forkCount()) return;
        letGo();
        eglDestroyContext(display_, context_);
        if (surface_ != EGL_NO_SURFACE) eglDestroySurface(display_, surface_);
    }

    void giveBack(bool isIdle) noexcept override {
        // While a context of EGL is current, the application could not open a window with GLX.
        if (isIdle && hasXDisplay_ && currentHandle() == handle()) unbind();
        OwnContext::giveBack(isIdle);
    }
    [[nodiscard]] GetProcAddress::Function findFunction(const char* name) const override {
        return eglGetProcAddress(name);
    }

private:
    [[nodiscard]] std::uintptr_t handle() const override { return reinterpret_cast<std::uintptr_t>(context_); }
    [[nodiscard]] std::uintptr_t currentHandle() const override {
        return reinterpret_cast<std::uintptr_t>(eglGetCurrentContext());
    }
    [[nodiscard]] Restorer noteCurrent() const override {
        return [display = eglGetCurrentDisplay(), draw = eglGetCurrentSurface(EGL_DRAW),
                read = eglGetCurrentSurface(EGL_READ),
                context = eglGetCurrentContext()] { eglMakeCurrent(display, draw, read, context); };
    }
    void bind() override {
        if (eglMakeCurrent(display_, surface_, surface_, context_)) return;
        if (Restorer window = releaseGlxContext()) displaced_ = std::move(window);
        if (eglMakeCurrent(display_, surface_, surface_, context_)) return;
        const EGLint refusal = eglGetError();
        OwnContext::giveBack(false);
        failEgl("cannot use the OpenGL context here; use a renderer only on the thread that made it", refusal);
    }
    void unbind() const override { eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT); }

    EGLDisplay display_;
    EGLContext context_ = EGL_NO_CONTEXT;
    EGLSurface surface_ = EGL_NO_SURFACE;
    bool hasXDisplay_ = std::getenv("DISPLAY") != nullptr;
    std::uint32_t forks_ = forkCount();
};

} // namespace

std::unique_ptr<Context> createEglContext(EGLDisplay display, const TierInfo& tier, bool debug) {
    return std::make_unique<EglContext>(display, tier, debug);
}

} // namespace sheaf::gl
