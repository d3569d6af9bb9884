#pragma once

#include "batch/submission/driver_paths.hpp"

// This folder holds all that serves only drivers that draw on the CPU. It is tuned on Mesa's llvmpipe.
namespace sheaf {

/// The paths of software or of a GPU: as `wanted` says, else as the environment does, else as suits the device.
[[nodiscard]] std::unique_ptr<DriverPaths> chooseDriverPaths(IRenderer& renderer, std::optional<bool> wanted);

} // namespace sheaf
