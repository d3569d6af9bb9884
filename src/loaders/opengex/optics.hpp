#pragma once

#include "loaders/opengex/source.hpp"

namespace sheaf::opengex {

/// The nearest physical light to a `LightObject`.
[[nodiscard]] Light readLight(const Structure& object, const Metrics& metrics);

/// The lens of a `CameraObject`.
[[nodiscard]] Lens readLens(const Structure& object, const Metrics& metrics);

} // namespace sheaf::opengex
