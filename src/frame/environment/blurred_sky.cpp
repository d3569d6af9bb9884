#include "frame/environment/blurred_sky.hpp"

#include "frame/lighting/microfacets.hpp"

#include <sheaf/core/parallel.hpp>

#include <algorithm>
#include <bit>
#include <optional>

namespace sheaf {
namespace {

/// The weights of a Gaussian, with its peak in the middle, that sum to 1. `deviation` is in pixels.
std::vector<float> gaussianWeights(float deviation, int longestReach) {
    const int reach = std::min(static_cast<int>(std::ceil(4 * deviation)), longestReach);
    std::vector<float> weights;
    float total = 0;
    for (int i = -reach; i <= reach; ++i)
        total += weights.emplace_back(std::exp(-static_cast<float>(i * i) / (2 * deviation * deviation)));
    for (float& weight : weights) weight /= total;
    return weights;
}

/// Adds a row, turned to the left by up to its width, to another.
void addTurned(std::span<glm::vec3> sum, std::span<const glm::vec3> row, std::size_t turn, float weight) {
    const std::size_t seam = row.size() - turn;
    for (std::size_t x = 0; x < seam; ++x) sum[x] += row[x + turn] * weight;
    for (std::size_t x = seam; x < row.size(); ++x) sum[x] += row[x - seam] * weight;
}

/// From a cube whose texels are large enough that the pixels miss none.
Panorama unrolled(const CubeMap& radiance, int width) {
    std::optional<CubeMap> smaller;
    const CubeMap* source = &radiance;
    while (source->size() > width / 4) source = &smaller.emplace(source->halved());
    Panorama result(glm::ivec2(width, width / 2));
    parallelFor(width / 2, [&](std::size_t row) {
        for (glm::ivec2 pixel(0, row); pixel.x < width; ++pixel.x)
            result.at(pixel) = source->sample(result.direction(pixel));
    });
    return result;
}

Panorama blurredUpAndDown(const Panorama& source, float deviation) {
    const glm::ivec2 size = source.size();
    const std::vector<float> weights = gaussianWeights(deviation, size.y);
    Panorama result(size);
    parallelFor(size.y, [&](std::size_t row) {
        const int y = static_cast<int>(row);
        float total = 0;
        for (int i = 0; i < std::ssize(weights); ++i) {
            // Over a pole, a column goes on down the other side.
            const int reached = y + i - static_cast<int>(weights.size() / 2);
            const bool isOverPole = reached < 0 || reached >= size.y;
            const int from = isOverPole ? (2 * size.y - 1 - reached) % size.y : reached;
            const float weight = weights[i] * source.solidAngle(from);
            addTurned(result.row(y), source.row(from), isOverPole ? size.x / 2 : 0, weight);
            total += weight;
        }
        for (glm::vec3& pixel : result.row(y)) pixel /= total;
    });
    return result;
}

Panorama blurredAround(const Panorama& source, float deviation) {
    const glm::ivec2 size = source.size();
    Panorama result(size);
    parallelFor(size.y, [&](std::size_t row) {
        const int y = static_cast<int>(row);
        // Pixels are narrower towards the poles.
        const float narrowing = source.solidAngle(y) / source.solidAngle(size.y / 2);
        const std::vector<float> weights = gaussianWeights(deviation / narrowing, size.x / 2);
        for (std::size_t i = 0; i < weights.size(); ++i)
            addTurned(result.row(y), source.row(y), (size.x + i - weights.size() / 2) % size.x, weights[i]);
    });
    return result;
}

} // namespace

Panorama blurSky(const CubeMap& radiance, float roughness) {
    // In radians. It starts as GGX's lobe does, and ends as wide as the cosine.
    const float alpha = roughness * roughness, angle = std::max(1.5f * alpha / (1 + 1.3f * alpha), 1e-3f);
    constexpr float pixelsInADeviation = 1.5f;
    const auto wanted = std::bit_ceil(static_cast<unsigned>(2 * pi / angle * pixelsInADeviation));
    const int width = std::clamp(static_cast<int>(wanted), 64, 4 * radiance.size());
    const float deviation = angle / (2 * pi) * static_cast<float>(width);
    return blurredAround(blurredUpAndDown(unrolled(radiance, width), deviation), deviation);
}

} // namespace sheaf
