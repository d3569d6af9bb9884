#pragma once

#include <sheaf/core/math.hpp>

#include <array>
#include <string_view>

// The uniform blocks that every surface's program reads. Each member is explained in the GLSL file.
namespace sheaf {

constexpr std::size_t maxSectionPlanes = 8;

/// `frame` in sheaf/frame.glsl: the same for every pass of a frame.
struct FrameUniforms {
    static constexpr std::string_view blockName = "SheafFrame";

    glm::mat3x4 orientation{1};
    glm::vec3 origin{0};
    float time = 0;
    glm::vec4 window{-1, -1, 2, 2};
    glm::vec4 depthTerms{1, 0, 0, 1};
    glm::vec2 size{1};
    float perspective = 1;
    float exposure = 1;
    glm::vec4 fog{0};
    glm::vec4 fogLayer{0};
    glm::vec4 backdrop{0};
    std::array<glm::vec4, maxSectionPlanes> sectionPlanes{};
    glm::vec4 whole{0, 0, 1, 1};
};

/// `sheafView` in sheaf/view.glsl: what one draw of the scene looks through, and into.
struct ViewUniforms {
    static constexpr std::string_view blockName = "SheafView";

    glm::mat4 viewProjection;
    glm::mat4 previousViewProjection;
    glm::vec2 size;
    float pixelScale;
    float exposure;
    float storesLight;
    float leavesHoles;
    float shapeMapBias;
    float pointSetback;
};

} // namespace sheaf
