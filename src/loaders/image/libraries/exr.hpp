#pragma once

#include <string_view>

namespace sheaf {

/// OpenEXR's colours are multiplied by alpha, and an `Image`'s are not. Where dividing would not bring them back
/// exactly, a file that Sheaf writes has them once more, as they were, in channels whose names start with this.
constexpr std::string_view exrStraightLayer = "straight.";

} // namespace sheaf
