#pragma once

#include "loaders/common/imported_model.hpp"
#include "loaders/fbx/nodes.hpp"

namespace sheaf::fbx {

/// Gives nodes their meshes, with materials, skins and the weights of their blend shapes.
[[nodiscard]] std::vector<MeshUse> addMeshes(const Document& document, const NodeTree& tree, ImportedModel& imported);

} // namespace sheaf::fbx
