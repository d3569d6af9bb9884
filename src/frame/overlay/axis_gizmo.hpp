#pragma once

#include <sheaf/frame/overlay.hpp>
#include <sheaf/frame/render_settings.hpp>

namespace sheaf {

/// Adds the gizmo to an overlay of `size`. `orientation` is the camera's.
void drawAxisGizmo(const AxisGizmo& gizmo, const glm::mat3& orientation, const glm::vec2& size, Overlay& overlay);

} // namespace sheaf
