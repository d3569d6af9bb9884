#include "loaders/fbx/materials/materials.hpp"

namespace sheaf::fbx {

const Materials::Unbound& Materials::describe(const Object& material) {
    const auto [entry, isNew] = described_.try_emplace(&material);
    Unbound& unbound = entry->second;
    if (!isNew) return unbound;

    const std::optional<ShadingModel> physical = readPhysicalShading(material);
    const ShadingModel classic = readClassicShading(material, document_);
    unbound.model = physical.value_or(classic);
    unbound.model.material.name = material.name;
    // Exporters also connect some of a physical material's maps, or only those, to the classic properties.
    if (physical) std::ranges::copy(classic.mapSlots, std::back_inserter(unbound.model.mapSlots));
    for (const auto& [property, role] : unbound.model.mapSlots)
        for (const Link& link : material.sources)
            if (const FileTexture* texture = link.property == property ? textures_.find(*link.object) : nullptr)
                unbound.textures.try_emplace(role, texture);
    return unbound;
}

void Materials::addNeeds(const Object& node, GeometryNeeds& needs) {
    for (const Object* material : node.sourcesOf("Material")) {
        for (const auto& [role, texture] : describe(*material).textures) {
            needs.uvSets.insert(texture->uvSet);
            needs.tangents |= role == MapRole::Normal || role == MapRole::Bump;
        }
    }
}

std::vector<std::uint32_t> Materials::bind(const Object& node, const Geometry& geometry) {
    const std::vector<const Object*> materials = node.sourcesOf("Material"), textures = node.sourcesOf("Texture");
    document_.budget().spend(geometry.surfaces.size(), sizeof(MeshPart));
    std::vector<std::uint32_t> bound;
    for (const Surface& surface : geometry.surfaces) {
        Binding binding{.secondUvSet = geometry.secondUvSet};
        if (materials.empty()) {
            binding.isPlainUnderColors = !surface.part.mesh->data().colors.empty();
        } else {
            binding.material = materials[surface.material < materials.size() ? surface.material : 0];
            binding.textures = describe(*binding.material).textures;
        }
        for (const auto& [role, position] : surface.textures)
            if (const FileTexture* texture = position < textures.size() ? textures_.find(*textures[position]) : nullptr)
                binding.textures.try_emplace(role, texture);

        const auto [entry, isNew] = positions_.try_emplace(binding, static_cast<std::uint32_t>(sources_.size()));
        if (isNew) sources_.push_back(make(binding));
        bound.push_back(entry->second);
    }
    return bound;
}

SourceMaterial Materials::make(const Binding& binding) {
    const ShadingModel plain{SourceMaterial::plain(binding.isPlainUnderColors || !binding.textures.empty())};
    const ShadingModel& model = binding.material ? describe(*binding.material).model : plain;
    SourceMaterial material = model.material;
    for (const auto& [role, texture] : binding.textures) {
        SourceMap& map = material.maps[role];
        map = texture->map;
        map.texture.uvSet = texture->uvSet == binding.secondUvSet ? 1 : 0;
        if (model.reliefStrength > 0) map.strength = model.reliefStrength;
    }
    if (material.maps.contains(MapRole::Emissive)) material.emissive = model.emissiveBesideMap;
    // Maya's opaque default has a transparency of 1 too, and nobody exports what cannot be seen.
    if (material.opacity <= 0) material.opacity = 1;
    return material;
}

} // namespace sheaf::fbx
