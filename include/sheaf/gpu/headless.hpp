#pragma once

#include <sheaf/core/log.hpp>
#include <sheaf/gpu/renderer.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sheaf {

/// A level of OpenGL that the back end can work at. The lower two draw instanced, without multi-draw.
enum class GlTier { Gl45, Gl33, Es30 };

/// A device that can render with no display.
struct DeviceInfo {
    std::string name;
    bool software = false;
};

/// Choices for a headless renderer.
struct DeviceOptions {
    /// A position in `listDevices()`. Unset takes the first device that works, GPUs before software.
    std::optional<int> device;
    /// Unset takes the environment variable `SHEAF_GL` (`4.5`, `3.3` or `es3.0`), and else the best that works.
    std::optional<GlTier> tier;
    /// If set, the driver checks every call and reports misuse here. That is slower.
    WarningHandler onDriverError;
};

/// The devices that EGL offers.
[[nodiscard]] SHEAF_API std::vector<DeviceInfo> listDevices();

/// An OpenGL renderer on a context of its own. If there is none to be had, the error lists what was tried.
[[nodiscard]] SHEAF_API std::unique_ptr<IRenderer> createHeadlessRenderer(const DeviceOptions& options = {});

} // namespace sheaf
