#pragma once

#include <sheaf/resource/loader.hpp>

namespace sheaf {

/// Loads 3MF packages as a `Model`. In a build without them, it refuses them.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeThreeMfLoader();

} // namespace sheaf
