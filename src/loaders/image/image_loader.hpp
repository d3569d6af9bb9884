#pragma once

#include <sheaf/resource/loader.hpp>

namespace sheaf {

/// Loads PNG, JPEG, TGA, BMP and Radiance HDR, whatever the file is called, and saves PNG and HDR.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeImageLoader();

} // namespace sheaf
