#include "loaders/common/unitless_lights.hpp"

#include <sheaf/core/color.hpp>

#include "loaders/common/mesh_repair.hpp"

#include <algorithm>
#include <numbers>

namespace sheaf {
namespace {

/// About a thousand of the model's vertices, where they stand in it.
std::vector<glm::dvec3> sampleSurface(const ModelData& model, std::span<const Transform> worlds) {
    std::vector<std::pair<std::span<const glm::vec3>, std::size_t>> placed;
    std::size_t total = 0;
    for (std::size_t node = 0; node < model.nodes.size(); ++node)
        if (const ModelIndex geometry = model.nodes[node].geometry)
            for (const MeshPart& part : model.geometries[*geometry].parts)
                total += placed.emplace_back(part.mesh->data().positions, node).first.size();

    std::vector<glm::dvec3> samples;
    std::size_t next = 0;
    for (const auto& [positions, node] : placed) {
        for (; next < positions.size(); next += total / 1000 + 1)
            samples.push_back(worlds[node].apply(positions[next]));
        next -= positions.size();
    }
    return samples;
}

/// How far the near side of the surface is, leaving aside the nearest fiftieth, such as a lamp's own shade.
double distanceToSurface(const glm::dvec3& point, std::span<const glm::dvec3> samples) {
    std::vector<double> distances;
    for (const glm::dvec3& sample : samples)
        if (const double distance = glm::distance(point, sample); std::isfinite(distance))
            distances.push_back(distance);
    if (distances.empty()) return 1;
    const auto nearSide = distances.begin() + std::ssize(distances) / 50;
    std::ranges::nth_element(distances, nearSide);
    return *nearSide;
}

} // namespace

std::optional<Light> unitlessLight(const SourceLight& source) {
    const float peak = std::max({source.color.r, source.color.g, source.color.b});
    if (peak <= 0 || !allFinite(source.color)) return {};
    const glm::vec3 color = glm::max(source.color / peak, 0.0f);
    Light light{.type = source.type,
                .color = source.hasLinearColor ? color : srgbToLinear(color),
                .intensity = std::numbers::pi_v<float> * std::min(peak, 1.0f),
                .castShadow = false};
    if (source.type == LightType::Spot && source.outerDegrees > 0 && source.innerDegrees >= 0) {
        light.outerConeDegrees = std::min(source.outerDegrees / 2, 89.0f);
        light.innerConeDegrees = std::min(source.innerDegrees / 2, 0.99f * light.outerConeDegrees);
    }
    if (source.type == LightType::Rectangle) light.size = source.size;
    return light;
}

void fitLampsToModel(ModelData& model, double metersPerUnit) {
    if (model.lights.empty()) return;
    const std::vector<Transform> worlds = placeNodes(model);
    const std::vector<glm::dvec3> surface = sampleSurface(model, worlds);
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        const ModelIndex index = model.nodes[node].light;
        if (!index || model.lights[*index].type == LightType::Directional) continue;
        const double distance = distanceToSurface(worlds[node].translation, surface) * metersPerUnit;
        Light& lamp = model.lights[*index];
        lamp.intensity *= static_cast<float>(distance * distance);
        if (lamp.type != LightType::Rectangle) continue;
        const glm::mat3& axes = worlds[node].basis;
        const glm::vec2 scale(glm::length(axes[0]), glm::length(axes[1]));
        const glm::vec2 meters = glm::abs(lamp.size) * scale * static_cast<float>(metersPerUnit);
        // One that the file has squashed flat still shines.
        constexpr float leastSide = 1e-6f;
        lamp.size = std::isfinite(meters.x + meters.y) ? glm::max(meters, leastSide) : glm::vec2(leastSide);
    }
}

} // namespace sheaf
