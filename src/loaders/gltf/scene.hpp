#pragma once

#include "loaders/gltf/materials.hpp"

#include <cstdint>
#include <vector>

namespace sheaf::gltf {

/// A glTF node, and what became of it.
struct NodePlace {
    JsonValue json;
    ModelIndex parent;  ///< Among the file's nodes.
    ModelIndex inModel; ///< None if it is not in the scene.
    /// How many instances hold its mesh in its stead. They are the nodes that follow it in the model.
    std::uint32_t instances = 0;
    std::uint32_t morphTargets = 0;
    ModelIndex light, camera; ///< Among the file's, if the model has them here.
};

/// What became of the things that an animation can name.
struct ScenePlaces {
    std::vector<NodePlace> nodes; ///< One for each node of the file.
    UsedMaterials materials;
};

/// A node's translation, rotation and scale, in that order.
[[nodiscard]] TransformStack readStack(const JsonValue& node);

/// Gives `model` the nodes of the scene that the load's options choose, with their geometries, cameras, lights and
/// skins.
[[nodiscard]] ScenePlaces readScene(Asset& asset, ModelData& model);

} // namespace sheaf::gltf
