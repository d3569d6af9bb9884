#pragma once

#include "loaders/gltf/scene.hpp"

namespace sheaf::gltf {

/// Gives `model` the file's animations, less the channels of what the scene does not use, and a stack for each moved
/// node.
void readAnimations(Asset& asset, const ScenePlaces& places, ModelData& model);

} // namespace sheaf::gltf
