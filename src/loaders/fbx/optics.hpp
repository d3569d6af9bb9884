#pragma once

#include "loaders/fbx/nodes.hpp"

namespace sheaf::fbx {

/// Call it after the meshes are placed, since a lamp's strength goes by how far they are.
void addLightsAndCameras(const Document& document, const NodeTree& tree, double metersPerUnit, ModelData& model);

} // namespace sheaf::fbx
