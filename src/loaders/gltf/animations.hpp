#pragma once

#include "loaders/gltf/scene.hpp"

#include <span>

namespace sheaf::gltf {

/// Gives `model` the file's animations, less the channels of nodes outside the scene, and a stack for each moved node.
void readAnimations(Asset& asset, std::span<const NodePlace> nodes, ModelData& model);

} // namespace sheaf::gltf
