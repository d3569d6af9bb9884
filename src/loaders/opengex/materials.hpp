#pragma once

#include "loaders/common/pending_material.hpp"
#include "loaders/opengex/source.hpp"

#include <vector>

namespace sheaf::opengex {

/// Describes a `Material` structure, and adds its images to `requests`.
[[nodiscard]] PendingMaterial readMaterial(const Source& source, const Structure& material,
                                           std::vector<ImageRequest>& requests);

} // namespace sheaf::opengex
