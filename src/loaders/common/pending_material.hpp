#pragma once

#include <sheaf/resource/load_context.hpp>

#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace sheaf {

/// A material whose images are still to be decoded, so that all of a model's can be decoded at once.
struct PendingMaterial {
    MaterialDescription description;
    /// For each of the description's textures, the position of its image among the requests.
    std::map<std::string, std::size_t> images;
};

/// Decodes the images and makes the materials, leaving out the maps whose images are missing.
[[nodiscard]] inline std::vector<std::shared_ptr<Material>>
createMaterials(std::vector<PendingMaterial> pending, std::span<const ImageRequest> requests, LoadContext& context) {
    const auto images = context.loadImages(requests);
    std::vector<std::shared_ptr<Material>> materials;
    materials.reserve(pending.size());
    for (PendingMaterial& material : pending) {
        for (const auto& [map, request] : material.images) material.description.textures[map].image = images[request];
        std::erase_if(material.description.textures, [](const auto& entry) { return !entry.second.image; });
        materials.push_back(context.createMaterial(material.description));
    }
    return materials;
}

} // namespace sheaf
