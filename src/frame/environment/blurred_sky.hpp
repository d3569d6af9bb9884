#pragma once

#include "frame/environment/cube_map.hpp"
#include "frame/environment/panorama.hpp"

namespace sheaf {

/// `radiance` with a Gaussian blur about as wide as the reflection of that roughness, and as few pixels as that needs.
/// The filtered levels would not do for a background: seen up close, they show their texels and their few samples.
[[nodiscard]] Panorama blurSky(const CubeMap& radiance, float roughness);

} // namespace sheaf
