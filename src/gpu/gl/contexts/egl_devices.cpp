#include "gpu/gl/contexts/egl.hpp"
#include "gpu/gl/contexts/own_context.hpp"

namespace sheaf::gl {
namespace {

// Android's headers lack Mesa's names.
constexpr EGLenum surfacelessPlatform = 0x31DD;
constexpr EGLint rendererName = 0x335F;

template <class Function>
Function eglFunction(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

bool eglHas(const std::string& extension) {
    return hasEglExtension(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS), extension);
}

EGLDisplay platformDisplay(EGLenum platform, void* device) {
    return eglFunction<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT")(platform, device, nullptr);
}

DeviceInfo describeEglDevice(EGLDeviceEXT device) {
    const auto query = eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    const auto text = [&](EGLint name) {
        const char* value = query(device, name);
        return std::string(value ? value : "");
    };
    const auto has = [&](const char* extension) { return hasEglExtension(query(device, EGL_EXTENSIONS), extension); };
    if (has("EGL_MESA_device_software")) return {"Mesa software renderer", true};
    if (has("EGL_EXT_device_query_name")) return {text(rendererName)};
    return {has("EGL_EXT_device_drm") ? "GPU at " + text(EGL_DRM_DEVICE_FILE_EXT) : "GPU"};
}

std::vector<EGLDeviceEXT> listEglDevices() {
    if (!eglHas("EGL_EXT_device_enumeration") && !eglHas("EGL_EXT_device_base")) return {};
    const auto query = eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    EGLint count = 0;
    if (!query || !query(0, nullptr, &count) || count == 0) return {};
    std::vector<EGLDeviceEXT> devices(count);
    query(count, devices.data(), &count);
    devices.resize(count);
    return devices;
}

/// For ANGLE and Android, which list no devices. The surfaceless display needs no window system.
std::unique_ptr<Context> openOnlyDisplay(const TierInfo& tier, bool debug) {
    EGLDisplay display = EGL_NO_DISPLAY;
    if (eglHas("EGL_MESA_platform_surfaceless")) display = platformDisplay(surfacelessPlatform, nullptr);
    if (!eglInitialize(display, nullptr, nullptr)) display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    return createEglContext(display, tier, debug);
}

} // namespace

std::vector<HeadlessDevice> findHeadlessDevices() {
    const std::vector<EGLDeviceEXT> listed = listEglDevices();
    if (listed.empty()) return {{std::nullopt, openOnlyDisplay}};

    std::vector<HeadlessDevice> devices;
    for (const bool software : {false, true}) {
        for (EGLDeviceEXT device : listed) {
            const auto open = [device](const TierInfo& tier, bool debug) {
                return createEglContext(platformDisplay(EGL_PLATFORM_DEVICE_EXT, device), tier, debug);
            };
            if (DeviceInfo info = describeEglDevice(device); info.software == software)
                devices.push_back({std::move(info), open});
        }
    }
    return devices;
}

std::string_view headlessAdvice() {
    return "install a GPU driver, or Mesa for software rendering (on Debian and Ubuntu: libegl-mesa0 and "
           "libgl1-mesa-dri)";
}

} // namespace sheaf::gl
