#pragma once

#include "loaders/common/pending_material.hpp"
#include "loaders/gltf/asset.hpp"

#include <map>
#include <string_view>
#include <vector>

namespace sheaf::gltf {

/// Whether `MaterialReader` reads the material extension of that name.
[[nodiscard]] bool isMaterialExtension(std::string_view name);

/// Gathers the materials that are in use, then makes them together, so that no other image is decoded.
class MaterialReader {
public:
    explicit MaterialReader(Asset& asset);

    /// Where `create` puts the material whose index `reference` is, or glTF's default material if that is absent.
    [[nodiscard]] std::size_t add(const JsonValue& reference);
    /// Call once, last.
    [[nodiscard]] std::vector<std::shared_ptr<Material>> create();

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
