#pragma once

#include "loaders/fbx/nodes.hpp"

namespace sheaf::fbx {

/// Makes an animation of each take that has keys, and a stack for each node that one moves.
void addAnimations(const Document& document, const NodeTree& tree, std::span<const MeshUse> meshes, ModelData& model);

} // namespace sheaf::fbx
