#pragma once

#include <sheaf/gpu/gl_options.hpp>
#include <sheaf/gpu/renderer.hpp>

#include <memory>
#include <string>
#include <vector>

namespace sheaf {

/// A device that can render with no display.
struct DeviceInfo {
    std::string name;      ///< For people to read.
    bool software = false; ///< Whether it draws on the CPU.
};

/// The devices that the system offers, GPUs first.
[[nodiscard]] SHEAF_API std::vector<DeviceInfo> listDevices();

/// An OpenGL renderer on a context of its own. `device` is a position in `listDevices()`; unset takes the first that
/// works, GPUs before software. If there is none to be had, the error lists what was tried. A context that the
/// application has current is current again after each call.
[[nodiscard]] SHEAF_API std::unique_ptr<IRenderer> createHeadlessRenderer(const GlOptions& options = {},
                                                                          std::optional<int> device = {});

} // namespace sheaf
