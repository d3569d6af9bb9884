#pragma once

#include "gpu/gl/gl_device.hpp"

namespace sheaf::gl {

/// Asks the driver what it can do. With `guaranteedOnly`, the answer is cut down to what every device of its tier has.
[[nodiscard]] Capabilities readCapabilities(const Device& device, bool guaranteedOnly);

} // namespace sheaf::gl
