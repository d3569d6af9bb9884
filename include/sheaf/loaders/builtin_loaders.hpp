#pragma once

#include <sheaf/resource/resource_manager.hpp>

namespace sheaf {

/// Adds a loader for every format that this build of Sheaf reads. An `Engine` does this for its own manager.
SHEAF_API void addBuiltinLoaders(ResourceManager& resources);

} // namespace sheaf
