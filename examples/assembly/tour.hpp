// A script that uses the viewer as a person would.
#pragma once

#include "viewer.hpp"

namespace assembly {

/// Leaves most features on. Throws if hovering or selecting finds the wrong parts.
void takeTour(Viewer& viewer);

} // namespace assembly
