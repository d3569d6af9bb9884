#pragma once

#include <sheaf/resource/loader.hpp>

#include <memory>

namespace sheaf {

/// Reads Wavefront OBJ files, with their MTL material libraries, as a `Model`.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeObjLoader();

} // namespace sheaf
