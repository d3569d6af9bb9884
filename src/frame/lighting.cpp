#include "frame/lighting.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

/// More than these go into the light grid as point lights far away.
constexpr std::size_t maxUniformSuns = 8;
/// Under this many lux, a white surface stays within one 8-bit step of black.
constexpr double faintestLight = 1e-3;

double strength(const Light& light) {
    return double{light.intensity} * std::max({light.color.r, light.color.g, light.color.b});
}

double reachOf(const Light& light, float exposure) {
    return light.range > 0 ? light.range : std::sqrt(strength(light) * std::max(exposure, 1.f) / faintestLight);
}

LocalLight asFarPointLight(PlacedLight sun, const Frustum& camera) {
    const double distance = 1e4 * *camera.farPlane;
    sun.position = camera.position - glm::dvec3(glm::normalize(sun.direction)) * distance;
    sun.light = {LightType::Point, sun.light.color, static_cast<float>(sun.light.intensity * distance * distance)};
    sun.light.castShadow = false;
    return {sun, 10 * distance};
}

bool touches(const Viewpoint& view, const glm::dvec3& center, double radius) {
    const glm::dvec4 point(center - view.origin, 1);
    return std::ranges::all_of(view.planes,
                               [&](const glm::vec4& plane) { return glm::dot(glm::dvec4(plane), point) >= -radius; });
}

} // namespace

void Lighting::prepare(const FrameContext& context, Defines& defines) {
    const ShadowSettings& shadowSettings = context.settings.shadows;
    const Viewpoint view = context.camera.viewpoint(context.camera.position);
    suns_.clear();
    locals_.clear();
    std::size_t shadowedSuns = 0;
    bool hasLocals = false, hasLocalShadows = false;
    for (const PlacedLight& placed : context.frame.lights) {
        const bool castsShadow = shadowSettings.enabled && placed.light.castShadow;
        if (placed.light.type != LightType::Directional) {
            hasLocals = true;
            hasLocalShadows = hasLocalShadows || (castsShadow && shadowSettings.maxLocalLights > 0);
            const double reach = reachOf(placed.light, context.settings.exposure);
            if (strength(placed.light) > 0 && touches(view, placed.position, reach)) locals_.push_back({placed, reach});
        } else if (castsShadow && shadowedSuns < ShadowPass::maxSuns) {
            suns_.insert(suns_.begin() + static_cast<std::ptrdiff_t>(shadowedSuns++), placed);
        } else {
            suns_.push_back(placed);
        }
    }
    for (; suns_.size() > maxUniformSuns; suns_.pop_back()) {
        locals_.push_back(asFarPointLight(suns_.back(), context.camera));
        hasLocals = true;
    }

    if (shadowedSuns > 0 || hasLocalShadows) {
        if (!shadows_) shadows_.emplace();
        shadows_->draw(context, std::span(suns_).first(shadowedSuns),
                       hasLocalShadows ? locals_ : std::span<LocalLight>());
    } else {
        shadows_.reset();
    }
    if (hasLocals) grid_.build(context, locals_, shadows_ ? &shadows_->atlas() : nullptr);

    sunDirections_.clear();
    sunColors_.clear();
    for (const PlacedLight& sun : suns_) {
        sunDirections_.push_back(-glm::normalize(sun.direction));
        sunColors_.push_back(sun.light.color * sun.light.intensity);
    }
    context.renderer.setGlobal("sunDirections", UniformValue::array<glm::vec3>(sunDirections_));
    context.renderer.setGlobal("sunColors", UniformValue::array<glm::vec3>(sunColors_));

    if (!suns_.empty()) defines.add("SUNS", suns_.size());
    if (shadowedSuns > 0) defines.add("SHADOWED_SUNS", shadowedSuns);
    if (hasLocals) defines.add("LOCAL_LIGHTS");
    if (hasLocalShadows) defines.add("LOCAL_SHADOWS");
}

} // namespace sheaf
