#include <sheaf/gpu/headless.hpp>

#include "core/fork_count.hpp"
#include "core/text.hpp"
#include "gpu/gl/gl_context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>

namespace sheaf {
namespace {

[[noreturn]] void failEgl(const char* action) {
    fail(ErrorCode::Device, action, " (EGL error 0x", std::hex, eglGetError(), ')');
}

template <class Function>
Function eglFunction(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

struct EglDevice {
    EGLDeviceEXT handle;
    DeviceInfo info;
};

DeviceInfo describe(EGLDeviceEXT device) {
    const auto query = eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    const auto text = [&](EGLint name) {
        const char* value = query(device, name);
        return std::string(value ? value : "");
    };
    const std::string extensions = text(EGL_EXTENSIONS);
    const auto has = [&](const char* extension) { return extensions.find(extension) != std::string::npos; };
    if (has("EGL_MESA_device_software")) return {"Mesa software renderer", true};
    if (has("EGL_EXT_device_query_name")) return {text(EGL_RENDERER_EXT)};
    return {has("EGL_EXT_device_drm") ? "GPU at " + text(EGL_DRM_DEVICE_FILE_EXT) : "GPU"};
}

/// GPUs first.
std::vector<EglDevice> findDevices() {
    const auto query = eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    EGLint count = 0;
    if (!query || !query(0, nullptr, &count) || count == 0) return {};
    std::vector<EGLDeviceEXT> handles(count);
    query(count, handles.data(), &count);

    std::vector<EglDevice> devices;
    for (const bool software : {false, true})
        for (EGLDeviceEXT handle : std::span(handles).first(count))
            if (DeviceInfo info = describe(handle); info.software == software)
                devices.push_back({handle, std::move(info)});
    return devices;
}

class EglContext final : public gl::Context {
public:
    // The display is never terminated: every context on the device shares it, in this library or not.
    EglContext(EGLDeviceEXT device, const gl::TierInfo& tier, bool debug)
        : display_(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr)),
          api_(tier.isEs ? EGL_OPENGL_ES_API : EGL_OPENGL_API) {
        if (!eglInitialize(display_, nullptr, nullptr)) failEgl("the driver did not start");
        if (!eglBindAPI(api_)) failEgl("the driver lacks this API");
        std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION, tier.major, EGL_CONTEXT_MINOR_VERSION, tier.minor};
        if (debug) attributes.insert(attributes.end(), {EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE});
        attributes.push_back(EGL_NONE);
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
        if (context_ == EGL_NO_CONTEXT) failEgl("the driver refused a context");
    }
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    ~EglContext() override {
        if (forks_ != forkCount()) return;
        if (eglGetCurrentContext() == context_)
            eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    void makeCurrent() override {
        if (eglGetCurrentContext() == context_) return;
        eglBindAPI(api_);
        if (!eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_))
            failEgl("cannot use the OpenGL context here; use a renderer only on the thread that made it");
    }

    [[nodiscard]] bool isShared() const override { return false; }
    [[nodiscard]] GetProcAddress::Function findFunction(const char* name) const override {
        return eglGetProcAddress(name);
    }

private:
    EGLDisplay display_;
    EGLenum api_;
    EGLContext context_ = EGL_NO_CONTEXT;
    std::uint32_t forks_ = forkCount();
};

} // namespace

std::vector<DeviceInfo> listDevices() {
    std::vector<DeviceInfo> infos;
    for (EglDevice& device : findDevices()) infos.push_back(std::move(device.info));
    return infos;
}

std::unique_ptr<IRenderer> createHeadlessRenderer(const GlOptions& options, std::optional<int> device) {
    gl::claimDriver();
    std::vector<EglDevice> devices = findDevices();
    if (devices.empty())
        fail(ErrorCode::Device, "EGL offers no device; install a GPU driver, or Mesa for software rendering "
                                "(on Debian and Ubuntu: libegl-mesa0 and libgl1-mesa-dri)");
    if (device) {
        if (*device < 0 || *device >= std::ssize(devices))
            fail(ErrorCode::Device, "there is no device ", *device,
                 "; counted from 0 there are: ", listNames(listDevices()));
        devices = {devices[*device]};
    }

    const std::span<const gl::TierInfo> candidates = gl::tiersToTry(options);
    std::string tried;
    for (const EglDevice& chosen : devices) {
        for (const gl::TierInfo& tier : candidates) {
            try {
                auto context = std::make_unique<EglContext>(chosen.handle, tier, bool(options.onDriverError));
                return gl::createRenderer(std::move(context), tier.tier, options);
            } catch (const Error& error) {
                tried += concat('\n', chosen.info.name, ", OpenGL ", tier.name, ": ", error.what());
            }
        }
    }
    fail(ErrorCode::Device, "no device gave an OpenGL context. Tried:", tried);
}

} // namespace sheaf
