#include "frame/lighting/light_list.hpp"

#include "frame/game_effects/effect_facts.hpp"
#include "frame/lighting/light_blocks.hpp"
#include "frame/planning/frame_inputs.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

/// Under this many lux, a white surface stays within one 8-bit step of black.
constexpr double faintestLight = 1e-3;
/// The sharpest highlight is as wide as this, so such a sun is shaded as a point.
constexpr float widestPointSunDegrees = 0.6f;

double strength(const Light& light) {
    return double{light.intensity} * std::max({light.color.r, light.color.g, light.color.b});
}

bool isSized(const Light& light) {
    if (light.type == LightType::Directional) return light.angularDiameterDegrees > widestPointSunDegrees;
    return light.type == LightType::Rectangle || light.radius > 0;
}

LocalLight asLocalLight(const PlacedLight& placed, std::size_t number, float exposure) {
    const Light& light = placed.light;
    const double range =
        light.range > 0 ? light.range : std::sqrt(strength(light) * std::max(exposure, 1.f) / faintestLight);
    const double halfDiagonal = light.type == LightType::Rectangle ? glm::length(light.size) / 2 : 0;
    return {placed, number, range, range + halfDiagonal};
}

LocalLight asFarPointLight(const SunLight& sun, const Frustum& camera) {
    const double distance = 1e4 * *camera.farPlane;
    const Light& light = sun.placed.light;
    const PlacedLight point{{.type = LightType::Point,
                             .color = light.color,
                             .intensity = static_cast<float>(light.intensity * distance * distance),
                             .castShadow = false,
                             .radius = static_cast<float>(distance * sineOfRadius(light))},
                            camera.position - glm::dvec3(glm::normalize(sun.placed.direction)) * distance};
    return {point, sun.number, 10 * distance, 10 * distance};
}

bool touches(const Viewpoint& view, const glm::dvec3& center, double radius) {
    const glm::dvec4 point(center - view.origin, 1);
    return std::ranges::all_of(view.planes,
                               [&](const glm::vec4& plane) { return glm::dot(glm::dvec4(plane), point) >= -radius; });
}

} // namespace

float sineOfRadius(const Light& sun) {
    return std::sin(glm::radians(std::min(sun.angularDiameterDegrees, 180.f) / 2));
}

void LightList::sort(const FrameFacts& facts, std::span<const PlacedLight> lights) {
    const ShadowSettings& shadows = facts.settings.shadows;
    const bool drawsMaps = shadows.enabled && facts.choices.shadows != ShadowMethod::Traced;
    // Traced shadows are known only on surfaces.
    const bool drawsSunMaps = drawsMaps || (shadows.enabled && hasAirborneEffects(facts.frame));
    const Viewpoint view = facts.whole.camera.viewpoint(facts.camera.position);
    suns.clear();
    locals.clear();
    shadowedSuns = 0;
    has = {};
    for (std::size_t number = 0; number < lights.size(); ++number) {
        const PlacedLight& placed = lights[number];
        const bool wantsMap = drawsMaps && placed.light.castShadow;
        has.sized |= isSized(placed.light);
        if (placed.light.type != LightType::Directional) {
            const bool isRectangle = placed.light.type == LightType::Rectangle;
            const bool mayGetMap = wantsMap && shadows.maxLocalLights > 0;
            has.locals = true;
            has.localShadows |= mayGetMap;
            has.rectangles |= isRectangle;
            has.rectangleShadows |= isRectangle && mayGetMap;
            const LocalLight local = asLocalLight(placed, number, highestExposure(facts.settings));
            if (strength(placed.light) > 0 && touches(view, placed.position, local.reach)) locals.push_back(local);
        } else if (drawsSunMaps && placed.light.castShadow && shadowedSuns < maxShadowedSuns) {
            suns.insert(suns.begin() + static_cast<std::ptrdiff_t>(shadowedSuns), {placed, number});
            ++shadowedSuns;
        } else {
            suns.push_back({placed, number});
        }
    }
    for (; suns.size() > maxUniformSuns; suns.pop_back()) {
        locals.push_back(asFarPointLight(suns.back(), facts.camera));
        has.locals = true;
    }
}

} // namespace sheaf
