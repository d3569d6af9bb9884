#pragma once

#include <sheaf/resource/image.hpp>

namespace sheaf {

/// What a particle with no image looks like: white, opaque at its centre, and billowing out to nothing.
[[nodiscard]] std::shared_ptr<const Image> makePuffImage();

} // namespace sheaf
