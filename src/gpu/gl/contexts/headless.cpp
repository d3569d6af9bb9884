#include "core/text.hpp"
#include "gpu/gl/contexts/own_context.hpp"

namespace sheaf {
namespace {

/// Adds each refusal to `failures`, and gives null if that is all there is.
std::unique_ptr<IRenderer> tryToStart(const gl::HeadlessDevice& device, const GlOptions& options,
                                      std::string& failures) {
    const std::string name = device.info ? device.info->name : "the system's driver";
    for (const gl::TierInfo& tier : gl::tiersToTry(options)) {
        try {
            return gl::createRenderer(device.open(tier, bool(options.onDriverError)), tier.tier, options);
        } catch (const Error& error) {
            failures += concat('\n', name, ", OpenGL ", tier.name, ": ", error.what());
        }
    }
    return nullptr;
}

bool drawsInSoftware(const IRenderer& renderer) {
    return renderer.capabilities().software;
}

std::optional<DeviceInfo> describe(const gl::HeadlessDevice& device) {
    if (device.info) return device.info;
    gl::claimDriver();
    std::string failures;
    const std::unique_ptr<IRenderer> trial = tryToStart(device, {}, failures);
    if (!trial) return std::nullopt;
    return DeviceInfo{trial->capabilities().device, drawsInSoftware(*trial)};
}

std::vector<gl::HeadlessDevice> devicesToTry(std::optional<int> chosen) {
    std::vector<gl::HeadlessDevice> devices = gl::findHeadlessDevices();
    if (devices.empty()) fail(ErrorCode::Unsupported, gl::headlessAdvice());
    if (!chosen) return devices;
    if (*chosen < 0 || *chosen >= std::ssize(devices))
        fail(ErrorCode::Device, "there is no device ", *chosen,
             "; counted from 0 there are: ", listNames(listDevices()));
    return {devices[*chosen]};
}

} // namespace

std::vector<DeviceInfo> listDevices() {
    std::vector<DeviceInfo> infos;
    for (const gl::HeadlessDevice& device : gl::findHeadlessDevices())
        if (std::optional<DeviceInfo> info = describe(device)) infos.push_back(std::move(*info));
    return infos;
}

std::unique_ptr<IRenderer> gl::startBestDevice(std::span<const HeadlessDevice> devices, const GlOptions& options) {
    std::string failures;
    bool hasFailedGpu = false;
    std::unique_ptr<IRenderer> software;
    for (const HeadlessDevice& candidate : devices) {
        const bool isGpu = candidate.info && !candidate.info->software;
        if (software && !isGpu) break;
        std::unique_ptr<IRenderer> renderer = tryToStart(candidate, options, failures);
        if (renderer && !drawsInSoftware(*renderer)) return renderer;
        // Mesa does this for a GPU that it has no driver for.
        if (renderer && isGpu) failures += concat('\n', candidate.info->name, ": its driver started in software");
        hasFailedGpu = hasFailedGpu || isGpu;
        if (!software) software = std::move(renderer);
    }
    if (!software)
        fail(ErrorCode::Device, "no device gave an OpenGL context; ", headlessAdvice(), ". Tried:", failures);
    if (hasFailedGpu) {
        const WarningHandler warn = options.onWarning ? options.onWarning : printWarning;
        warn(concat("no GPU started, so pictures are drawn in software, which is far slower. Tried:", failures));
    }
    return software;
}

std::unique_ptr<IRenderer> createHeadlessRenderer(const GlOptions& options, std::optional<int> device) {
    gl::claimDriver();
    return gl::startBestDevice(devicesToTry(device), options);
}

} // namespace sheaf
