#include "frame/environment/sun.hpp"

#include "frame/lighting/microfacets.hpp"

#include <algorithm>

namespace sheaf {
namespace {

/// A sun must fit within the first angle of its centre. From there to the second is the sky around it.
constexpr float sunReach = glm::radians(6.f), surroundReach = glm::radians(9.f);
/// Of all the light. With a tenth, a surface that faces the sun is a third darker in its shadow.
constexpr float leastSunShare = 0.1f;
/// A lamp with a shade is wider than this, and a soft box or a gap in the clouds stands out less from what is around.
constexpr float widestSun = glm::radians(8.f), leastSunContrast = 20;

float brightness(const glm::vec3& light) {
    return (light.r + light.g + light.b) / 3;
}

struct Survey {
    double totalLight = 0;
    /// The brightest pixel of the brightest block. Blocks keep one stray pixel from winning against a sun.
    glm::ivec2 peak{0};
};

Survey survey(const Panorama& panorama) {
    const glm::ivec2 size = panorama.size();
    const int side = std::max(size.x / 128, 1);
    Survey result;
    float brightestBlock = 0;
    for (int top = 0; top < size.y; top += side) {
        const float solidAngle = panorama.solidAngle(std::min(top + side / 2, size.y - 1));
        for (int left = 0; left < size.x; left += side) {
            float sum = 0, most = 0;
            glm::ivec2 peak(left, top);
            for (int y = top; y < std::min(top + side, size.y); ++y) {
                for (int x = left; x < std::min(left + side, size.x); ++x) {
                    const float value = brightness(panorama.at({x, y}));
                    sum += value;
                    if (value > most) peak = {x, y};
                    most = std::max(most, value);
                }
            }
            result.totalLight += sum * solidAngle;
            if (sum > brightestBlock) result.peak = peak;
            brightestBlock = std::max(brightestBlock, sum);
        }
    }
    return result;
}

struct NearbyPixel {
    glm::vec3* light;
    glm::vec3 direction;
    float solidAngle;
};

/// The pixels between two angles from `center`.
std::vector<NearbyPixel> pixelsAround(Panorama& panorama, const glm::vec3& center, float inner, float outer) {
    const float innerCosine = inner > 0 ? std::cos(inner) : 2, outerCosine = std::cos(outer);
    const float centerDown = std::acos(std::clamp(center.y, -1.f, 1.f));
    std::vector<NearbyPixel> pixels;
    for (int y = 0; y < panorama.size().y; ++y) {
        if (std::abs(std::acos(panorama.direction({0, y}).y) - centerDown) > outer) continue;
        for (int x = 0; x < panorama.size().x; ++x) {
            const glm::vec3 direction = panorama.direction({x, y});
            const float cosine = glm::dot(direction, center);
            if (cosine >= outerCosine && cosine < innerCosine)
                pixels.push_back({&panorama.at({x, y}), direction, panorama.solidAngle(y)});
        }
    }
    return pixels;
}

/// The sum of the directions, each weighed by its light.
glm::vec3 flow(const std::vector<NearbyPixel>& pixels) {
    glm::vec3 sum(0);
    for (const NearbyPixel& pixel : pixels) sum += pixel.direction * (brightness(*pixel.light) * pixel.solidAngle);
    return sum;
}

float meanBrightness(const std::vector<NearbyPixel>& pixels) {
    float light = 0, solidAngle = 0;
    for (const NearbyPixel& pixel : pixels) {
        light += brightness(*pixel.light) * pixel.solidAngle;
        solidAngle += pixel.solidAngle;
    }
    return solidAngle > 0 ? light / solidAngle : 0;
}

/// What stays of a pixel where nothing may be brighter than `ceiling`.
glm::vec3 dimmedTo(const glm::vec3& light, float ceiling) {
    return brightness(light) > ceiling ? light * (ceiling / brightness(light)) : light;
}

/// The even disc that stands for all that is above `ceiling`.
Sun discAbove(const std::vector<NearbyPixel>& pixels, float ceiling) {
    glm::dvec3 direction(0), illuminance(0);
    double squares = 0;
    for (const NearbyPixel& pixel : pixels) {
        const glm::vec3 excess = *pixel.light - dimmedTo(*pixel.light, ceiling);
        const double light = double{brightness(excess)} * pixel.solidAngle;
        illuminance += excess * pixel.solidAngle;
        direction += glm::dvec3(pixel.direction) * light;
        squares += light * brightness(excess);
    }
    if (squares == 0) return {};
    // This is exact for an even disc, and a faint glow around the disc hardly widens it.
    const double solidAngle = std::pow(brightness(illuminance), 2.0) / squares;
    return {glm::normalize(direction), illuminance, static_cast<float>(2 * std::sqrt(solidAngle / pi))};
}

} // namespace

std::optional<Sun> takeSun(Panorama& panorama) {
    const auto [totalLight, peak] = survey(panorama);
    const double mostThatFits = brightness(panorama.at(peak)) * pi * sunReach * sunReach;
    if (mostThatFits <= leastSunShare * totalLight) return std::nullopt;

    // The peak of a wide or clipped sun may be at its edge.
    const glm::vec3 towards = flow(pixelsAround(panorama, panorama.direction(peak), 0, sunReach));
    if (!std::isnormal(glm::dot(towards, towards))) return std::nullopt;
    const glm::vec3 center = glm::normalize(towards);
    const float surround = meanBrightness(pixelsAround(panorama, center, sunReach, surroundReach));
    const std::vector<NearbyPixel> pixels = pixelsAround(panorama, center, 0, sunReach);

    const Sun sun = discAbove(pixels, surround);
    const float light = brightness(sun.illuminance), solidAngle = pi * sun.diameter * sun.diameter / 4;
    if (light <= leastSunShare * totalLight) return std::nullopt;
    if (sun.diameter > widestSun || light < leastSunContrast * surround * solidAngle) return std::nullopt;
    for (const NearbyPixel& pixel : pixels) *pixel.light = dimmedTo(*pixel.light, surround);
    return sun;
}

} // namespace sheaf
