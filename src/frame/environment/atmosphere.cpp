#include "frame/environment/atmosphere.hpp"

#include "frame/lighting/microfacets.hpp"

#include <algorithm>

namespace sheaf {
namespace {

constexpr float earthRadius = 6360, atmosphereHeight = 60;

/// Air and haze thin out to 37% over these heights.
constexpr float airHeight = 8, hazeHeight = 1.2f;
/// For each kilometre at the ground. Air scatters blue most, and a clear day's haze is nearly grey.
constexpr glm::vec3 airScattering{5.8e-3f, 13.6e-3f, 33.1e-3f}, clearHazeExtinction{0.028f, 0.031f, 0.035f};
/// Haze absorbs a little of what it stops, and scatters the rest mostly forwards.
constexpr float hazeAlbedo = 0.92f, hazeForwardness = 0.72f;

/// A camera's curve lifts a blue sky, which at its true strength looks dark beside sunlit ground. Sheaf's curves do
/// not.
constexpr float airBrightening = 2;

/// Ozone is a thin shell that absorbs orange. It is what keeps the sky blue at dusk.
constexpr float ozoneHeight = 25, ozoneThickness = 15;
constexpr glm::vec3 ozoneDepth{0.024f, 0.028f, 0.0013f};

/// The length at ground density that has as much of a layer in it as the way from a place to space. This is Chapman's
/// function, in a form that is exact straight up and at the horizon.
float layerOnTheWay(float layerHeight, float height, float rise) {
    const float radius = earthRadius + height;
    const float atHorizon = std::sqrt(pi / 2 * radius / layerHeight);
    const float upwards = layerHeight * std::exp(-height / layerHeight) * atHorizon / //
                          ((atHorizon - 1) * std::abs(rise) + 1);
    if (rise >= 0) return upwards;
    // A way that dips is the whole line through its lowest point, less the part behind.
    const float lowest = radius * std::sqrt(1 - rise * rise) - earthRadius;
    return 2 * layerHeight * atHorizon * std::exp(-std::max(lowest, 0.f) / layerHeight) - upwards;
}

/// In crossings straight up.
float ozoneOnTheWay(float height, float rise) {
    const float radius = earthRadius + height, closestSquared = radius * radius * (1 - rise * rise);
    // How far along the line, from its lowest point, it reaches a height.
    const auto reach = [&](float to) {
        return std::sqrt(std::max((earthRadius + to) * (earthRadius + to) - closestSquared, 0.f));
    };
    const float bottom = reach(ozoneHeight - ozoneThickness), top = reach(ozoneHeight + ozoneThickness);
    const float start = radius * rise, passed = std::clamp(std::abs(start), bottom, top) - bottom;
    return (top - bottom - std::copysign(passed, start)) / (2 * ozoneThickness);
}

float airPhase(float cosine) {
    return 3 / (16 * pi) * (1 + cosine * cosine);
}

/// Henyey and Greenstein's.
float hazePhase(float cosine) {
    constexpr float g = hazeForwardness;
    const float spread = 1 + g * g - 2 * g * cosine;
    return (1 - g * g) / (4 * pi * spread * std::sqrt(spread));
}

} // namespace

Atmosphere::Atmosphere(float haze) : hazeExtinction_(clearHazeExtinction * haze) {}

glm::vec3 Atmosphere::sunlight(float height, float sunRise) const {
    // The sun takes a while to set, which also hides the steps of a path.
    constexpr float settingAngle = 0.005f;
    const float horizon = -std::sqrt(2 * height / earthRadius);
    const float showing = glm::smoothstep(horizon - settingAngle, horizon + settingAngle, sunRise);
    if (showing == 0) return glm::vec3(0);
    const glm::vec3 depth = airScattering * layerOnTheWay(airHeight, height, sunRise) +
                            hazeExtinction_ * layerOnTheWay(hazeHeight, height, sunRise) +
                            ozoneDepth * ozoneOnTheWay(height, sunRise);
    return glm::exp(-depth) * showing;
}

Atmosphere::Path::Path(const Atmosphere& atmosphere, float rise) : atmosphere_(atmosphere) {
    const float along = earthRadius * rise;
    const float length = std::sqrt(along * along + atmosphereHeight * (2 * earthRadius + atmosphereHeight)) - along;
    // Steps are short near the ground, where the air is dense.
    const auto distanceAt = [&](float step) {
        return length * std::pow(step / static_cast<float>(steps_.size()), 3.f);
    };
    glm::vec3 transmittance(1);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
        const float start = distanceAt(static_cast<float>(i)), end = distanceAt(static_cast<float>(i + 1));
        const float distance = (start + end) / 2;
        const float height = distance * (2 * along + distance) / (2 * earthRadius);
        const glm::vec3 air = airScattering * std::exp(-height / airHeight);
        const glm::vec3 haze = atmosphere.hazeExtinction_ * std::exp(-height / hazeHeight);
        const glm::vec3 kept = glm::exp(-(air + haze) * (end - start));
        const glm::vec3 seenLength = transmittance * (1.f - kept) / (air + haze);
        steps_[i] = {distance, height, air * seenLength, haze * hazeAlbedo * seenLength};
        scatteredShare_ += steps_[i].byAir + steps_[i].byHaze;
        transmittance *= kept;
    }
}

glm::vec3 Atmosphere::Path::scatteredSunlight(float sunRise, float sunCosine) const {
    glm::vec3 byAir(0), byHaze(0);
    for (const Step& step : steps_) {
        // The Earth curves, so the sun stands higher further towards it.
        const float rise = (earthRadius * sunRise + step.distance * sunCosine) / (earthRadius + step.height);
        const glm::vec3 light = atmosphere_.sunlight(step.height, std::clamp(rise, -1.f, 1.f));
        byAir += step.byAir * light;
        byHaze += step.byHaze * light;
    }
    return byAir * (airBrightening * airPhase(sunCosine)) + byHaze * hazePhase(sunCosine);
}

} // namespace sheaf
