#pragma once

#include <sheaf/resource/loader.hpp>

namespace sheaf {

/// Tells whoever loads STEP or IGES that `sheaf::cad` reads them. That library's loader is added later, and so wins.
[[nodiscard]] std::shared_ptr<const IResourceLoader> makeCadRefusal();

} // namespace sheaf
