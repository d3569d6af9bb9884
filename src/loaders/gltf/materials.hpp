#pragma once

#include "loaders/common/pending_material.hpp"
#include "loaders/gltf/asset.hpp"

#include <map>
#include <vector>

namespace sheaf::gltf {

/// By their index in the file. glTF's default material has none.
using UsedMaterials = std::map<ModelIndex, std::shared_ptr<Material>>;

/// Gathers the materials that are in use, then makes them together, so that no other image is decoded.
class MaterialReader {
public:
    explicit MaterialReader(Asset& asset);

    /// Notes the material whose index `reference` is, or glTF's default material if that is absent. Returns its key.
    [[nodiscard]] ModelIndex add(const JsonValue& reference);
    /// Call once, last.
    [[nodiscard]] UsedMaterials create();

private:
    PendingMaterial describe(const JsonValue& json);
    void addTexture(PendingMaterial& material, const char* map, const JsonValue& info);
    std::size_t requestImage(std::uint32_t index);

    Asset& asset_;
    std::vector<JsonValue> materials_, textures_, samplers_, images_;
    std::vector<PendingMaterial> pending_;
    std::vector<ImageRequest> requests_;
    /// From an index in the file to a position in the two lists above.
    std::map<ModelIndex, std::size_t> pendingOf_, requestOf_;
};

} // namespace sheaf::gltf
