#pragma once

#include "loaders/gltf/asset.hpp"

#include <map>
#include <span>
#include <string_view>
#include <vector>

namespace sheaf::gltf {

/// The contents of a buffer view that has `extension` as its `KHR_` or `EXT_meshopt_compression`.
[[nodiscard]] FileData decodeMeshopt(const JsonValue& extension, std::span<const std::byte> compressed,
                                     ExpansionBudget& budget);

/// What `KHR_draco_mesh_compression` holds in place of a primitive's accessors.
struct DracoPrimitive {
    std::map<std::string_view, Accessor> attributes;
    /// A plain list of triangles, or empty for a point cloud.
    std::vector<std::uint32_t> indices;
};

/// Defined only where `SHEAF_WITH_DRACO` is 1.
[[nodiscard]] DracoPrimitive decodeDraco(Asset& asset, const JsonValue& primitive, const JsonValue& extension);

} // namespace sheaf::gltf
