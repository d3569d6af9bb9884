#pragma once

#include <sheaf/core/math.hpp>
#include <sheaf/export.hpp>

namespace sheaf {

/// Converts a channel from the sRGB encoding of images and colour pickers to the linear values that Sheaf takes.
[[nodiscard]] SHEAF_API float srgbToLinear(float encoded);
/// The same for a colour, as a picker or a web page gives it.
[[nodiscard]] SHEAF_API glm::vec3 srgbToLinear(const glm::vec3& encoded);

/// The inverse of `srgbToLinear`.
[[nodiscard]] SHEAF_API float linearToSrgb(float linear);

} // namespace sheaf
