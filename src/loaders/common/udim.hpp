#pragma once

#include "loaders/common/imported_model.hpp"

namespace sheaf {

/// One name such as `skin.<UDIM>.png` stands for an image in each square of UV space. This splits the parts that have
/// such a map into one for each square that they use, each with a material of its own.
void splitByTextureTiles(ImportedModel& imported, LoadContext& context);

} // namespace sheaf
