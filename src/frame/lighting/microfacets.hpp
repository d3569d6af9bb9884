#pragma once

#include <sheaf/core/math.hpp>

#include <cmath>
#include <numbers>

namespace sheaf {

constexpr float pi = std::numbers::pi_v<float>;

/// The GGX density of facets whose normal makes this cosine with the surface's.
inline float ggxDensity(float cosine, float roughness) {
    const float a2 = roughness * roughness * roughness * roughness, spread = cosine * cosine * (a2 - 1) + 1;
    return a2 / (pi * spread * spread);
}

/// Facet normal `index` of `count` about +Z, spread evenly over GGX's distribution along a golden spiral.
inline glm::vec3 ggxFacet(int index, int count, float roughness) {
    const float a2 = roughness * roughness * roughness * roughness;
    const float share = (static_cast<float>(index) + 0.5f) / static_cast<float>(count);
    const float cosine2 = (1 - share) / (1 + (a2 - 1) * share), sine = std::sqrt(std::max(1 - cosine2, 0.f));
    const float angle = static_cast<float>(index) * 2.39996323f;
    return {sine * std::cos(angle), sine * std::sin(angle), std::sqrt(cosine2)};
}

} // namespace sheaf
