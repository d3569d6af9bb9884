#pragma once

#include "loaders/common/imported_model.hpp"
#include "loaders/fbx/nodes.hpp"

namespace sheaf::fbx {

/// Finds the LOD groups, and the siblings named `..._LOD0`, `..._LOD1` and so on. The coarser nodes are hidden, and
/// their meshes become the finest one's levels of detail where they have the same materials.
void addDetailLevels(const Document& document, const NodeTree& tree, double metersPerUnit, ImportedModel& imported);

} // namespace sheaf::fbx
