#include "scene/animated_properties.hpp"

#include <algorithm>

namespace sheaf {
namespace {

/// Null if the material's effect has no such parameter.
const ParameterValue* findParameter(const Material& material, const std::string& name) {
    const auto& parameters = material.effect()->description().parameters;
    const auto found = std::ranges::find(parameters, name, &EffectParameter::name);
    return found == parameters.end() ? nullptr : &material.values()[found - parameters.begin()];
}

bool hasMap(const Material& material, const std::string& name) {
    return std::ranges::count(material.effect()->description().maps, name, &EffectMap::name) > 0;
}

} // namespace

std::uint32_t firstNumberOf(MaterialTarget target) {
    if (target == MaterialTarget::MapRotation) return 2;
    return target == MaterialTarget::MapScale ? 3 : 0;
}

bool drivesMap(MaterialTarget target) {
    return target >= MaterialTarget::MapOffset;
}

bool drivesLight(ChannelTarget target) {
    return target >= ChannelTarget::LightColor && target <= ChannelTarget::LightOuterConeDegrees;
}

PropertyNumbers restNumbers(const ModelData& model, const AnimationChannel& channel) {
    const ModelNode& node = model.nodes[channel.node];
    const Light light = node.light ? model.lights[*node.light] : Light();
    const Lens lens = node.camera ? model.cameras[*node.camera] : Lens();
    switch (channel.target) {
    case ChannelTarget::Visibility: return {node.flags.visible ? 1.0f : 0.0f};
    case ChannelTarget::LightColor: return {light.color.r, light.color.g, light.color.b};
    case ChannelTarget::LightIntensity: return {light.intensity};
    case ChannelTarget::LightRange: return {light.range};
    case ChannelTarget::LightInnerConeDegrees: return {light.innerConeDegrees};
    case ChannelTarget::LightOuterConeDegrees: return {light.outerConeDegrees};
    case ChannelTarget::LensFovDegrees: return {lens.fovDegrees};
    case ChannelTarget::LensHeight: return {static_cast<float>(lens.height)};
    case ChannelTarget::LensNearPlane: return {static_cast<float>(lens.nearPlane)};
    case ChannelTarget::LensFarPlane: return {static_cast<float>(lens.farPlane)};
    default: return {};
    }
}

PropertyNumbers restNumbers(const MaterialChannel& channel) {
    const auto& [offset, rotation, scale] = channel.rest;
    if (drivesMap(channel.target)) return {offset.x, offset.y, rotation, scale.x, scale.y};
    if (channel.target == MaterialTarget::AlphaCutoff) return {channel.material->alphaCutoff()};
    const ParameterValue* value = findParameter(*channel.material, channel.name);
    const glm::vec4 components = value ? value->components : glm::vec4(0);
    return {components.x, components.y, components.z, components.w};
}

void setProperty(Light& light, ChannelTarget target, const PropertyNumbers& numbers) {
    const float amount = std::max(numbers[0], 0.0f);
    switch (target) {
    case ChannelTarget::LightColor: light.color = glm::max(glm::vec3(numbers[0], numbers[1], numbers[2]), 0.0f); break;
    case ChannelTarget::LightIntensity: light.intensity = amount; break;
    case ChannelTarget::LightRange: light.range = amount; break;
    case ChannelTarget::LightInnerConeDegrees: light.innerConeDegrees = amount; break;
    case ChannelTarget::LightOuterConeDegrees: light.outerConeDegrees = amount; break;
    default: break;
    }
}

void setProperty(Lens& lens, ChannelTarget target, const PropertyNumbers& numbers) {
    switch (target) {
    case ChannelTarget::LensFovDegrees: lens.fovDegrees = std::clamp(numbers[0], 0.001f, 179.9f); break;
    case ChannelTarget::LensHeight: lens.height = std::max(std::abs(numbers[0]), 1e-9f); break;
    case ChannelTarget::LensNearPlane: lens.nearPlane = std::max(numbers[0], 0.0f); break;
    case ChannelTarget::LensFarPlane: lens.farPlane = std::max(numbers[0], 0.0f); break;
    default: break;
    }
}

void setProperty(Material& material, const MaterialChannel& channel, const PropertyNumbers& numbers) {
    if (channel.target == MaterialTarget::AlphaCutoff) {
        material.setAlphaMode(material.alphaMode(), numbers[0]);
    } else if (drivesMap(channel.target)) {
        if (!hasMap(material, channel.name)) return;
        Texture texture = material.texture(channel.name);
        texture.transform = UvPlacement{{numbers[0], numbers[1]}, numbers[2], {numbers[3], numbers[4]}}.transform();
        material.setTexture(channel.name, std::move(texture));
    } else if (const ParameterValue* current = findParameter(material, channel.name)) {
        ParameterValue value = *current;
        for (int i = 0; i < componentCount(value.type); ++i) value.components[i] = numbers[i];
        material.set(channel.name, value);
    }
}

} // namespace sheaf
