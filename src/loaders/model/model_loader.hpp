#pragma once

#include <sheaf/resource/loader.hpp>

namespace sheaf {

/// Loads and saves `.model`, Sheaf's JSON node tree, with the files that it names.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeModelLoader();

} // namespace sheaf
