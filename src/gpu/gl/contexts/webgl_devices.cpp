#include "core/text.hpp"
#include "gpu/gl/contexts/own_context.hpp"

#include <emscripten/em_js.h>
#include <emscripten/html5_webgl.h>

// clang-format off
EM_JS_DEPS(sheafWebGlDevices, "$GL")
EM_JS(EMSCRIPTEN_WEBGL_CONTEXT_HANDLE, sheafCreateOffscreenContext, (), {
    if (!globalThis.OffscreenCanvas) return 0;
    const attributes = {majorVersion: 2, enableExtensionsByDefault: true, antialias: false, depth: false};
    return GL.createContext(new OffscreenCanvas(1, 1), attributes);
})
// A page may have only a few contexts, and the garbage collector frees them late.
EM_JS(void, sheafFreeContext, (EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle), {
    GL.getContext(handle).GLctx.getExtension("WEBGL_lose_context")?.loseContext();
})
// clang-format on

namespace sheaf::gl {
namespace {

class WebGlContext final : public OwnContext {
public:
    explicit WebGlContext(const TierInfo& tier) {
        if (!tier.isEs) fail(ErrorCode::Unsupported, "browsers have only OpenGL ES, as WebGL 2");
        context_ = sheafCreateOffscreenContext();
        if (context_ == 0) fail(ErrorCode::Device, "the browser refused a context");
    }
    ~WebGlContext() override {
        letGo();
        sheafFreeContext(context_);
        emscripten_webgl_destroy_context(context_);
    }

    [[nodiscard]] GetProcAddress::Function findFunction(const char* name) const override {
        const auto found = reinterpret_cast<GetProcAddress::Function>(emscripten_webgl_get_proc_address(name));
        return found ? found : findUnlistedFunction(name);
    }

private:
    [[nodiscard]] std::uintptr_t handle() const override { return context_; }
    [[nodiscard]] std::uintptr_t currentHandle() const override { return emscripten_webgl_get_current_context(); }
    [[nodiscard]] Restorer noteCurrent() const override {
        return [context = emscripten_webgl_get_current_context()] { emscripten_webgl_make_context_current(context); };
    }
    void bind() override { emscripten_webgl_make_context_current(context_); }
    void unbind() const override { emscripten_webgl_make_context_current(0); }

    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context_ = 0;
};

} // namespace

std::vector<HeadlessDevice> findHeadlessDevices() {
    return {{std::nullopt, [](const TierInfo& tier, bool /*debug*/) { return std::make_unique<WebGlContext>(tier); }}};
}

std::string_view headlessAdvice() {
    return "use a browser that has WebGL 2 and OffscreenCanvas";
}

} // namespace sheaf::gl
