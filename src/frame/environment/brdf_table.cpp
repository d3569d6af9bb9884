#include "frame/environment/environment_map.hpp"
#include "frame/lighting/microfacets.hpp"

#include <algorithm>

namespace sheaf {
namespace {

constexpr int sampleCount = 128;
using Facets = std::array<glm::vec3, sampleCount>;

/// The share of even light that GGX reflects, per unit of F0 and per unit of F90.
glm::vec2 ggxAlbedo(const glm::vec3& toEye, float roughness, const Facets& facets) {
    const float a2 = roughness * roughness * roughness * roughness;
    const auto masking = [&](float cosine) { return std::sqrt(cosine * cosine * (1 - a2) + a2); };
    glm::vec2 sum(0);
    for (const glm::vec3& facet : facets) {
        const float facing = glm::dot(toEye, facet), light = 2 * facing * facet.z - toEye.z;
        if (light <= 0) continue;
        const float weight = 2 * light * facing / (facet.z * (light * masking(toEye.z) + toEye.z * masking(light)));
        const float x = 1 - facing, grazing = x * x * x * x * x;
        sum += weight * glm::vec2(1 - grazing, grazing);
    }
    return sum / std::max<float>(sampleCount, sum.x + sum.y);
}

/// Facets spread evenly over the sheen distribution, which crowds towards the horizon.
glm::vec3 sheenFacet(int index, float roughness) {
    const float sharpness = 1 / std::pow(std::max(roughness, 0.07f), 2.f);
    const float sine = std::pow((static_cast<float>(index) + 0.5f) / sampleCount, 1 / (sharpness + 2));
    const float angle = static_cast<float>(index) * 2.39996323f;
    return {sine * std::cos(angle), sine * std::sin(angle), std::sqrt(1 - sine * sine)};
}

float sheenAlbedo(const glm::vec3& toEye, const Facets& facets) {
    float sum = 0;
    for (const glm::vec3& facet : facets) {
        const float facing = glm::dot(toEye, facet), light = 2 * facing * facet.z - toEye.z;
        if (light > 0) sum += light * facing / (facet.z * (light + toEye.z - light * toEye.z));
    }
    return std::min(sum / sampleCount, 1.f);
}

} // namespace

std::vector<glm::vec4> integrateBrdfTable() {
    const auto coordinate = [](int i) { return static_cast<float>(i) / (brdfTableSize - 1); };
    std::vector<glm::vec4> table;
    for (int row = 0; row < brdfTableSize; ++row) {
        const float roughness = coordinate(row);
        Facets ggx, sheen;
        for (int i = 0; i < sampleCount; ++i) {
            ggx[i] = ggxFacet(i, sampleCount, roughness);
            sheen[i] = sheenFacet(i, roughness);
        }
        for (int column = 0; column < brdfTableSize; ++column) {
            const float cosine = std::max(coordinate(column) * coordinate(column), 1e-3f);
            const glm::vec3 toEye(std::sqrt(1 - cosine * cosine), 0, cosine);
            table.emplace_back(ggxAlbedo(toEye, roughness, ggx), sheenAlbedo(toEye, sheen), 1);
        }
    }
    return table;
}

} // namespace sheaf
