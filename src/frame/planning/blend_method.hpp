#pragma once

#include <sheaf/frame/pass.hpp>

namespace sheaf {

/// Whether blended parts need no sorting.
[[nodiscard]] inline bool blendsByPixel(const RenderSettings& settings, const Capabilities& device) {
    return settings.blendsByPixel && device.floatTargets;
}

} // namespace sheaf
