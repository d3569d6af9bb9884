#include "core/text.hpp"
#include "gpu/gl/contexts/own_context.hpp"

#define GL_SILENCE_DEPRECATION
#include <OpenGL/OpenGL.h>
#include <dlfcn.h>

namespace sheaf::gl {
namespace {

void checkCgl(CGLError error, const char* action) {
    if (error != kCGLNoError) fail(ErrorCode::Device, action, " (", CGLErrorString(error), ')');
}

class CglContext final : public OwnContext {
public:
    explicit CglContext(const TierInfo& tier) {
        if (tier.tier != GlTier::Gl33) fail(ErrorCode::Unsupported, "macOS has OpenGL up to 4.1, and no OpenGL ES");
        // This profile gives the newest version that there is. An offline GPU is one with no display.
        const std::array attributes{kCGLPFAOpenGLProfile,
                                    static_cast<CGLPixelFormatAttribute>(kCGLOGLPVersion_3_2_Core),
                                    kCGLPFAAllowOfflineRenderers, static_cast<CGLPixelFormatAttribute>(0)};
        CGLPixelFormatObj format = nullptr;
        GLint screens = 0;
        checkCgl(CGLChoosePixelFormat(attributes.data(), &format, &screens), "the driver has no pixel format");
        const CGLError outcome = CGLCreateContext(format, nullptr, &context_);
        CGLReleasePixelFormat(format);
        checkCgl(outcome, "the driver refused a context");
    }
    ~CglContext() override {
        letGo();
        CGLReleaseContext(context_);
    }

    [[nodiscard]] GetProcAddress::Function findFunction(const char* name) const override {
        return reinterpret_cast<GetProcAddress::Function>(dlsym(RTLD_DEFAULT, name));
    }

private:
    [[nodiscard]] std::uintptr_t handle() const override { return reinterpret_cast<std::uintptr_t>(context_); }
    [[nodiscard]] std::uintptr_t currentHandle() const override {
        return reinterpret_cast<std::uintptr_t>(CGLGetCurrentContext());
    }
    [[nodiscard]] Restorer noteCurrent() const override {
        return [context = CGLGetCurrentContext()] { CGLSetCurrentContext(context); };
    }
    void bind() override { checkCgl(CGLSetCurrentContext(context_), "cannot use the OpenGL context"); }
    void unbind() const override { CGLSetCurrentContext(nullptr); }

    CGLContextObj context_ = nullptr;
};

} // namespace

std::vector<HeadlessDevice> findHeadlessDevices() {
    return {{std::nullopt, [](const TierInfo& tier, bool /*debug*/) { return std::make_unique<CglContext>(tier); }}};
}

std::string_view headlessAdvice() {
    return "macOS gives OpenGL only to programs of a user who is logged in";
}

} // namespace sheaf::gl
