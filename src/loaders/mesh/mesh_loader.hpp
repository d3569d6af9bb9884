#pragma once

#include <sheaf/resource/loader.hpp>

namespace sheaf {

/// Loads and saves `.mesh`, Sheaf's binary mesh.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeMeshLoader();

} // namespace sheaf
