#pragma once

#include <sheaf/resource/loader.hpp>

#include <memory>

namespace sheaf {

/// Reads TrueType and OpenType files, and collections of them, as a `Font`.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeFontLoader();

} // namespace sheaf
