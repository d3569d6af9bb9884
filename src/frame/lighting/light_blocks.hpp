#pragma once

#include <sheaf/core/math.hpp>

#include <array>
#include <string_view>

// The uniform blocks that lit surfaces read. Each member is explained in the GLSL file.
namespace sheaf {

/// More directional lights than these go into the light grid, as point lights far away.
constexpr std::size_t maxUniformSuns = 8;
constexpr std::size_t maxShadowedSuns = 4, cascadeCount = 4;

/// `sheafLights` in sheaf/lighting/light_block.glsl.
struct LightUniforms {
    static constexpr std::string_view blockName = "SheafLights";

    std::array<glm::vec4, maxUniformSuns> sunDirections{}, sunColors{};
    glm::ivec4 cellCounts{0};
    glm::vec2 cellDepthTerms{0};
    glm::vec2 shadowTexel{0};
    std::array<glm::mat3x4, maxShadowedSuns> sunOrientations{};
    std::array<glm::vec4, maxShadowedSuns * cascadeCount> cascadeScales{}, cascadeOffsets{}, cascadeTiles{},
        cascadeGlass{};
    float widestPenumbra = 0;
    float shadowNoise = 0;
    glm::vec2 padding{0};
};

/// `sheafEnvironment` in sheaf/lighting/environment_map.glsl.
struct EnvironmentUniforms {
    static constexpr std::string_view blockName = "SheafEnvironment";

    glm::mat3x4 rotation;
    float intensity;
    float roughestLevel;
    glm::vec2 padding{0};
};

} // namespace sheaf
