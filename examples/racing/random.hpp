// Chance and noise that are the same with every standard library, so that the world is too.
#pragma once

#include <sheaf/core/math.hpp>

#include <random>

namespace racing {

class Random {
public:
    float between(float low, float high) {
        return glm::mix(low, high, static_cast<float>(engine_()) / static_cast<float>(std::mt19937::max()));
    }
    /// A point in the cube from -1 to 1.
    glm::vec3 inCube() { return {between(-1, 1), between(-1, 1), between(-1, 1)}; }

private:
    std::mt19937 engine_;
};

/// From 0 to 1, and unrelated to that of the next cell.
inline float cellNoise(const glm::ivec2& cell) {
    std::uint32_t bits = static_cast<std::uint32_t>(cell.x) * 0x9E3779B1U + static_cast<std::uint32_t>(cell.y);
    for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 15)) * 0x85EBCA6BU;
    return static_cast<float>(bits >> 16) / 65535;
}

/// From 0 to 1, with bumps about one unit wide.
inline float smoothNoise(const glm::vec2& point) {
    const glm::ivec2 cell(glm::floor(point));
    const glm::vec2 weight = glm::smoothstep(0.f, 1.f, glm::fract(point));
    const auto corner = [&](int x, int y) { return cellNoise(cell + glm::ivec2(x, y)); };
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), weight.x), glm::mix(corner(0, 1), corner(1, 1), weight.x),
                    weight.y);
}

/// The same with smaller bumps on top.
inline float roughNoise(const glm::vec2& point) {
    return 0.55f * smoothNoise(point) + 0.27f * smoothNoise(point * 2.1f) + 0.12f * smoothNoise(point * 4.3f) +
           0.06f * smoothNoise(point * 8.9f);
}

} // namespace racing
