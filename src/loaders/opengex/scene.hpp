#pragma once

#include "loaders/opengex/source.hpp"

namespace sheaf::opengex {

/// Gives `model` the file's nodes, the objects and materials that they use, and their animations.
void readScene(Source& source, ModelData& model);

} // namespace sheaf::opengex
