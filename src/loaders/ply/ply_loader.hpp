#pragma once

#include <sheaf/resource/loader.hpp>

#include <memory>

namespace sheaf {

/// Reads meshes and point clouds in PLY, text or binary, as a `Model`.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makePlyLoader();

} // namespace sheaf
