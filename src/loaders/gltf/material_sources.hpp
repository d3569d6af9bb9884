#pragma once

#include "loaders/json/json_value.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace sheaf::gltf {

/// Where in a glTF material a parameter or a map of an effect is found.
struct MaterialSource {
    const char* name;   ///< In the effect. Those of maps end in "Map".
    const char* object; ///< An extension, a member of the material, or null for the material itself.
    const char* key;    ///< Null for the object itself.
    const char* subkey = nullptr;

    [[nodiscard]] bool isMap() const { return std::string_view(name).ends_with("Map"); }
    [[nodiscard]] JsonValue findIn(const JsonValue& material) const;
    /// As a JSON pointer spells it from the material on, such as "normalTexture/scale".
    [[nodiscard]] std::string path() const;
};

/// The effect that draws a glTF material, and all that it takes from it.
struct ShadingModel {
    std::shared_ptr<const Effect> effect;
    std::vector<MaterialSource> sources;
};

[[nodiscard]] ShadingModel shadingModelOf(const JsonValue& material);

/// Whether a shading model reads the material extension of that name.
[[nodiscard]] bool isMaterialExtension(std::string_view name);

/// The `KHR_texture_transform` of a material's reference to a texture.
[[nodiscard]] UvPlacement readUvPlacement(const JsonValue& textureInfo);

} // namespace sheaf::gltf
