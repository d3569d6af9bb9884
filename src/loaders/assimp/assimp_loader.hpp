#pragma once

#include <sheaf/resource/loader.hpp>

#include <memory>

namespace sheaf {

/// Reads as a `Model` the formats that have no loader of their own: Collada, 3DS, X and some forty more.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeAssimpLoader();

} // namespace sheaf
