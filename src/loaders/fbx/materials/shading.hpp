#pragma once

#include "loaders/common/source_material.hpp"
#include "loaders/fbx/document/document.hpp"

namespace sheaf::fbx {

/// A material's numbers, and which of its properties take which kind of map.
struct ShadingModel {
    /// With no maps.
    SourceMaterial material;
    /// By the property's name in the file. Of two for one role, the first that has an image wins.
    std::vector<std::pair<std::string_view, MapRole>> mapSlots;
    /// Of a normal or bump map.
    float reliefStrength = 1;
    /// What `material.emissive` becomes beside a map, which takes the place of the colour alone.
    glm::vec3 emissiveBesideMap{1};
};

/// FBX's own Lambert and Phong, and the physical material that Blender spells with their properties.
[[nodiscard]] ShadingModel readClassicShading(const Object& material, const Document& document);

/// The physical materials of Maya and 3ds Max, which keep their parameters in properties of their own. None for others.
[[nodiscard]] std::optional<ShadingModel> readPhysicalShading(const Object& material);

} // namespace sheaf::fbx
