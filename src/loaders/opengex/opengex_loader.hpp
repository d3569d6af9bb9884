#pragma once

#include <sheaf/resource/loader.hpp>

#include <memory>

namespace sheaf {

/// Loads models in the Open Game Engine Exchange format, versions 1 to 3.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeOpenGexLoader();

} // namespace sheaf
