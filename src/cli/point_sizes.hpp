#pragma once

#include "commands.hpp"

#include <sheaf/scene/scene.hpp>

namespace sheaf::cli {

[[nodiscard]] bool hasPoints(const Model& model);

/// Sets the sizes in every material that may draw a point of the scene.
void sizePoints(Scene& scene, const PointRequest& request);

} // namespace sheaf::cli
