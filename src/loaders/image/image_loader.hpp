#pragma once

#include <sheaf/resource/loader.hpp>

namespace sheaf {

/// Loads images of every format in this build, whatever the file is called, and saves some. See docs/images.md.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeImageLoader();

} // namespace sheaf
