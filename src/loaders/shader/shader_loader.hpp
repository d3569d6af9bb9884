#pragma once

#include <sheaf/resource/loader.hpp>

namespace sheaf {

/// Loads GLSL under any extension, with its `#include`s, and saves it in one piece.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeShaderLoader();

} // namespace sheaf
