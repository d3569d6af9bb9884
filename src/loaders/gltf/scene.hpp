#pragma once

#include "loaders/gltf/asset.hpp"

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
};

/// A node's translation, rotation and scale, in that order.
[[nodiscard]] TransformStack readStack(const JsonValue& node);

/// Gives `model` the nodes of the scene that the load's options choose, with their geometries, cameras, lights and
/// skins. Returns one entry for each node of the file.
[[nodiscard]] std::vector<NodePlace> readScene(Asset& asset, ModelData& model);

} // namespace sheaf::gltf
