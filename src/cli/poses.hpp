#pragma once

#include "commands.hpp"

#include <sheaf/scene/camera.hpp>

namespace sheaf::cli {

/// One entry of a file of poses.
struct CameraPose {
    Camera camera;
    std::optional<double> time;
};

/// Reads the file that `request` names. It is never empty, and whatever in it would be ignored is an error.
[[nodiscard]] std::vector<CameraPose> readPoses(const RenderRequest& request);

} // namespace sheaf::cli
