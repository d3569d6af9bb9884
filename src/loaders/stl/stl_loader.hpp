#pragma once

#include <sheaf/resource/loader.hpp>

#include <memory>

namespace sheaf {

/// Reads STL files, text or binary, as a `Model`.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeStlLoader();

} // namespace sheaf
