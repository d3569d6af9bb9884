#include "frame/tracing/lamp_table.hpp"

#include "frame/lighting/light_grid.hpp"

#include <cmath>

namespace sheaf {
namespace {

void describe(const PlacedLight& placed, const glm::dvec3& origin, std::span<glm::vec4> entries) {
    const Light& light = placed.light;
    const glm::vec3 ahead = glm::normalize(placed.direction);
    entries[0] = {placed.position - origin, light.range > 0 ? 1 / (light.range * light.range) : 0};
    entries[1] = {light.color * light.intensity, light.castShadow ? 1 : 0};
    entries[2] = {0, 0, 0, 1};
    entries[3] = {0, 0, 0, light.radius};
    entries[4] = {};
    if (light.type == LightType::Directional) {
        entries[0] = {-ahead, 0};
        entries[3].w = std::tan(glm::radians(light.angularDiameterDegrees) / 2);
    } else if (light.type == LightType::Rectangle) {
        const glm::mat3 axes = Transform::lookingAt(glm::dvec3(0), ahead, placed.up).basis;
        entries[2] = {-ahead, 0};
        entries[3] = {axes[0] * (light.size.x / 2), 0};
        entries[4] = {axes[1] * (light.size.y / 2), 0};
    } else {
        entries[2] = coneTerms(placed);
    }
}

} // namespace

void LampTable::fill(std::span<const PlacedLight> lights, const glm::dvec3& origin, bool hasShadows) {
    count_ = 0;
    for (const bool wantsSuns : {true, false}) {
        for (std::size_t number = 0; number < lights.size(); ++number) {
            const Light& light = lights[number].light;
            if ((light.type == LightType::Directional) != wantsSuns || light.intensity == 0) continue;
            const std::span<glm::vec4> entries = table_.edit(std::size_t{entriesEach} * count_++, entriesEach);
            describe(lights[number], origin, entries);
            if (!hasShadows) entries[1].w = 0;
            entries[4].w = static_cast<float>(number);
        }
        if (wantsSuns) sunCount_ = count_;
    }
}

} // namespace sheaf
