#include <sheaf/resource/material_factory.hpp>

namespace sheaf {

std::shared_ptr<Material> DefaultMaterialFactory::create(const MaterialDescription& description) const {
    auto material = std::make_shared<Material>(description.effect, description.name);
    for (const auto& [name, value] : description.parameters) material->set(name, value);
    for (const auto& [name, texture] : description.textures) material->setTexture(name, texture);
    material->setAlphaMode(description.alphaMode, description.alphaCutoff).setDoubleSided(description.doubleSided);
    return material;
}

} // namespace sheaf
