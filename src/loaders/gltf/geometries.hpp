#pragma once

#include "loaders/gltf/asset.hpp"

#include <span>

namespace sheaf::gltf {

/// Gives `model` its variants, and one geometry for each of these glTF meshes, with the materials that they use.
/// Primitives with the same vertex accessors become ranges of one `Mesh`.
void readGeometries(Asset& asset, std::span<const JsonValue> meshes, ModelData& model);

} // namespace sheaf::gltf
