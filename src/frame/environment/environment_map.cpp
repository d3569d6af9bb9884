#include "frame/environment/environment_map.hpp"

#include "frame/lighting/microfacets.hpp"

#include <sheaf/core/transform.hpp>

#include <algorithm>
#include <bit>

namespace sheaf {
namespace {

constexpr int roughestSize = 8, sharpestSize = 256;

/// Takes few samples of the lobe, each from a level as blurred as the gap between them.
CubeMap blurBySampling(std::span<const CubeMap> pyramid, int size, float roughness, int samples) {
    struct Tap {
        glm::vec3 direction;
        const CubeMap* level;
    };
    std::vector<Tap> taps;
    float total = 0;
    const float texelAngle = 4 * pi / static_cast<float>(6 * pyramid[0].size() * pyramid[0].size());
    for (int i = 0; i < samples; ++i) {
        const glm::vec3 facet = ggxFacet(i, samples, roughness), direction = 2 * facet.z * facet - glm::vec3(0, 0, 1);
        if (direction.z <= 0) continue;
        const float sampleAngle = 4 / (static_cast<float>(samples) * ggxDensity(facet.z, roughness));
        const long level = std::lround(std::log2(sampleAngle / texelAngle) / 2 + 0.25f);
        taps.push_back({direction, &pyramid[std::clamp<std::ptrdiff_t>(level, 1, std::ssize(pyramid) - 1)]});
        total += direction.z;
    }
    return {size, [&](const glm::vec3& normal) {
                const glm::vec3 up = std::abs(normal.y) < 0.999f ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0);
                const glm::vec3 tangent = glm::normalize(glm::cross(up, normal));
                const glm::mat3 axes(tangent, glm::cross(normal, tangent), normal);
                glm::vec3 sum(0);
                for (const Tap& tap : taps) sum += tap.level->sample(axes * tap.direction) * tap.direction.z;
                return sum / total;
            }};
}

/// Weighs every texel of a small cube, which leaves no noise from a bright sun.
CubeMap blurExactly(const CubeMap& source, int size, float roughness) {
    const std::vector<CubeMap::Patch> patches = source.patches();
    const float a2 = roughness * roughness * roughness * roughness;
    return {size, [&](const glm::vec3& normal) {
                glm::vec4 sum(0);
                for (const CubeMap::Patch& patch : patches) {
                    const float cosine = glm::dot(normal, patch.direction);
                    if (cosine <= 0) continue;
                    const float spread = (1 + cosine) / 2 * (a2 - 1) + 1;
                    sum += glm::vec4(patch.radiance, 1) * (patch.solidAngle * cosine / (spread * spread));
                }
                return glm::vec3(sum) / sum.w;
            }};
}

} // namespace

EnvironmentMap::EnvironmentMap(CubeMap radiance, int quality) {
    std::vector<CubeMap> pyramid;
    pyramid.push_back(std::move(radiance));
    while (pyramid.back().size() > roughestSize) pyramid.push_back(pyramid.back().halved());
    const auto ofSize = [&](int size) -> const CubeMap& { return *std::ranges::find(pyramid, size, &CubeMap::size); };

    for (std::size_t level = 1; level < pyramid.size(); ++level) {
        // The inverse of the shader's choice of level.
        const float roughness = 1 - std::sqrt(1 - static_cast<float>(level) / static_cast<float>(pyramid.size() - 1));
        const int size = pyramid[level].size();
        levels.push_back(size <= 16 ? blurExactly(ofSize(quality > 1 ? 2 * size : roughestSize), size, roughness)
                                    : blurBySampling(pyramid, size, roughness, quality * (4 << level)));
    }
    levels.insert(levels.begin(), std::move(pyramid.front()));
}

EnvironmentLight prepareImage(const Image& image, bool findsSun) {
    Panorama panorama(image, 4 * sharpestSize);
    const std::optional<Sun> sun = findsSun ? takeSun(panorama) : std::nullopt;
    const auto size = static_cast<int>(std::bit_ceil(static_cast<unsigned>(panorama.size().x / 4)));
    const auto radiance = [&](const glm::vec3& direction) {
        return glm::min(panorama.sample(direction), brightestTexel);
    };
    return {{CubeMap(std::clamp(size, 64, sharpestSize), radiance), 3}, sun};
}

} // namespace sheaf
