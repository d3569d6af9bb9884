#pragma once

#include <sheaf/resource/loader.hpp>

#include <memory>

namespace sheaf {

/// Loads glTF 2.0 and GLB models. It leaves glTF 1.0 to the next loader.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeGltfLoader();

} // namespace sheaf
