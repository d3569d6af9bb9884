#pragma once

#include "loaders/gltf/materials.hpp"

#include <span>

namespace sheaf::gltf {

/// Gives `model` its variants, and one geometry for each of these glTF meshes, and returns the materials that they use.
/// Primitives with the same vertex accessors become ranges of one `Mesh`.
UsedMaterials readGeometries(Asset& asset, std::span<const JsonValue> meshes, ModelData& model);

} // namespace sheaf::gltf
