#pragma once

#include <sheaf/resource/material.hpp>

#include <map>
#include <memory>
#include <string>

namespace sheaf {

/// What a model file says about a material, in the words of the built-in effect that is nearest to it.
struct MaterialDescription {
    std::string name;                                     ///< As the file has it.
    std::shared_ptr<const Effect> effect = Effect::pbr(); ///< The built-in effect that fits best.
    /// Only what the file gives; the rest keeps the effect's default.
    std::map<std::string, ParameterValue> parameters;
    std::map<std::string, Texture> textures; ///< By the name of that effect's map.
    AlphaMode alphaMode = AlphaMode::Opaque; ///< As the file has it, or as its images suggest.
    float alphaCutoff = 0.5f;                ///< For `Mask`.
    bool doubleSided = false;                ///< Whether back faces are drawn.
};

/// Turns imported materials into `Material`s. Supply your own to draw models with your own effects.
class SHEAF_API IMaterialFactory {
public:
    virtual ~IMaterialFactory() = default;

    /// Must not return null. Called on the thread that is loading.
    [[nodiscard]] virtual std::shared_ptr<Material> create(const MaterialDescription& description) const = 0;
};

/// The factory that a `ResourceManager` starts with: it follows the description to the letter.
class SHEAF_API DefaultMaterialFactory : public IMaterialFactory {
public:
    [[nodiscard]] std::shared_ptr<Material> create(const MaterialDescription& description) const override;
};

} // namespace sheaf
