#pragma once

#include <sheaf/geometry/mesh_data.hpp>

#include "loaders/gltf/asset.hpp"

#include <cstdint>
#include <vector>

namespace sheaf::gltf {

/// A primitive's Draco extension, if it has one and this build can decode it.
[[nodiscard]] JsonValue dracoExtension(const JsonValue& primitive);

/// Equal for two primitives exactly if `readVertices` reads the same accessors for both.
[[nodiscard]] std::vector<std::uint64_t> vertexKey(const JsonValue& primitive);

/// The vertex arrays and morph targets of a primitive. The indices are left empty, unless Draco data holds them.
[[nodiscard]] MeshData readVertices(Asset& asset, const JsonValue& primitive);

} // namespace sheaf::gltf
