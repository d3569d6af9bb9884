#pragma once

#include <sheaf/resource/loader.hpp>

#include <memory>

namespace sheaf {

/// Loads still WebP images, whatever the file is called. Defined only where `SHEAF_WITH_WEBP` is 1.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeWebpLoader();

} // namespace sheaf
