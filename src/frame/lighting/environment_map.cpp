#include "frame/lighting/environment_map.hpp"

#include "frame/lighting/microfacets.hpp"

#include <sheaf/core/color.hpp>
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
        taps.push_back({direction, &pyramid[std::clamp<long>(level, 1, std::ssize(pyramid) - 1)]});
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

/// An image in linear light, averaged down to about the detail that the cube can hold.
class Equirectangular {
public:
    explicit Equirectangular(const Image& image) {
        const int factor = std::clamp(image.width() / (4 * sharpestSize), 1, image.height());
        size_ = {image.width() / factor, image.height() / factor};
        pixels_.resize(std::size_t(size_.x) * size_.y, glm::vec3(0));
        for (int y = 0; y < size_.y * factor; ++y) {
            for (int x = 0; x < size_.x * factor; ++x) {
                glm::vec3 light = image.pixel(x, y);
                if (image.format().type != ChannelType::Float32) light = srgbToLinear(light);
                // Half floats end near 65,000. The comparison also drops NaN.
                for (int c = 0; c < 3; ++c) light[c] = light[c] > 0 ? std::min(light[c], 60000.f) : 0;
                pixels_[y / factor * size_.x + x / factor] += light / static_cast<float>(factor * factor);
            }
        }
    }

    [[nodiscard]] int width() const { return size_.x; }

    glm::vec3 operator()(const glm::vec3& direction) const {
        const glm::vec2 uv(0.5f + std::atan2(direction.z, direction.x) / (2 * pi),
                           std::acos(std::clamp(direction.y, -1.f, 1.f)) / pi);
        const glm::vec2 place = uv * glm::vec2(size_) - 0.5f, weight = glm::fract(place);
        const glm::ivec2 corner(glm::floor(place));
        const auto alongRow = [&](int y) {
            const glm::vec3* row = &pixels_[std::clamp(y, 0, size_.y - 1) * size_.x];
            return glm::mix(row[(corner.x + size_.x) % size_.x], row[(corner.x + 1) % size_.x], weight.x);
        };
        return glm::mix(alongRow(corner.y), alongRow(corner.y + 1), weight.y);
    }

private:
    glm::ivec2 size_{0};
    std::vector<glm::vec3> pixels_;
};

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

EnvironmentMap prepareEquirectangular(const Image& image) {
    const Equirectangular source(image);
    const auto size = static_cast<int>(std::bit_ceil(static_cast<unsigned>(source.width() / 4)));
    return {CubeMap(std::clamp(size, 64, sharpestSize), std::cref(source)), 3};
}

} // namespace sheaf
