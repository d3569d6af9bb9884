#include "frame/environment/environment_map.hpp"

#include <sheaf/core/transform.hpp>

namespace sheaf {
namespace {

/// A rectangle of light with soft edges.
class SoftBox {
public:
    /// `halfSize` is measured one metre from the centre of the room.
    SoftBox(const glm::vec3& direction, const glm::vec2& halfSize, const glm::vec3& radiance)
        : axes_(Transform::lookingAt(direction, glm::dvec3(0)).basis), halfSize_(halfSize), radiance_(radiance) {}

    [[nodiscard]] glm::vec3 radiance(const glm::vec3& direction) const {
        const float ahead = glm::dot(direction, axes_[2]);
        if (ahead < 0.6f) return glm::vec3(0);
        const glm::vec2 inside = halfSize_ - glm::abs(glm::vec2(direction * axes_)) / ahead;
        const glm::vec2 edge = glm::smoothstep(-0.04f, 0.04f, inside);
        return radiance_ * (edge.x * edge.y);
    }

private:
    glm::mat3 axes_;
    glm::vec2 halfSize_;
    glm::vec3 radiance_;
};

/// In degrees. An azimuth of 0 is +Z, and 90 is +X.
glm::vec3 towards(float azimuth, float elevation) {
    const glm::vec2 angles = glm::radians(glm::vec2(azimuth, elevation));
    return {std::sin(angles.x) * std::cos(angles.y), std::sin(angles.y), std::cos(angles.x) * std::cos(angles.y)};
}

} // namespace

// A key light on the left of the default view, a cool fill on its right, and two strips behind.
//
// White stays below the shoulder of the tone curve, and the top, front and side of a box each get their own grey. A
// roof or a table top mirrors the wall opposite the camera, about as high as the camera stands. The boxes keep above
// or below the usual 15 to 30 degrees, or they would wash such surfaces out.
EnvironmentMap prepareStudio() {
    const std::array boxes{SoftBox(towards(-18, 42), {0.36f, 0.2f}, {7.5f, 7.35f, 7.1f}),
                           SoftBox(towards(90, 0), {0.18f, 0.24f}, {2.5f, 2.6f, 2.8f}),
                           SoftBox(towards(-105, 44), {0.3f, 0.13f}, {3.2f, 3.2f, 3.2f}),
                           SoftBox(towards(160, 50), {0.42f, 0.13f}, {2.4f, 2.4f, 2.4f})};
    const auto room = [&](const glm::vec3& direction) {
        constexpr float floor = 0.17f, walls = 0.34f, ceiling = 0.21f;
        const float below = glm::mix(floor, walls, glm::smoothstep(-0.6f, 0.f, direction.y));
        glm::vec3 light(glm::mix(below, ceiling, glm::smoothstep(0.f, 0.7f, direction.y)));
        for (const SoftBox& box : boxes) light += box.radiance(direction);
        return light;
    };
    return {CubeMap(128, room), 1};
}

} // namespace sheaf
