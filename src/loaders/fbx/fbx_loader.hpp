#pragma once

#include <sheaf/resource/loader.hpp>

#include <memory>

namespace sheaf {

/// Reads binary and text FBX, from 6.1 to 7.7, as a `Model`.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeFbxLoader();

} // namespace sheaf
