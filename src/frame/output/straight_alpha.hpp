#pragma once

#include <sheaf/resource/image.hpp>

namespace sheaf {

/// Undoes the premultiplication of a float or 8-bit sRGB picture. It was done on linear values, so it is undone on
/// them, and edges keep their colour.
[[nodiscard]] Image withStraightAlpha(const Image& premultiplied);

} // namespace sheaf
