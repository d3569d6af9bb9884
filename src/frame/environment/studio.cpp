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

} // namespace

// A key light high on the left of the default view, a cool fill on its right, a rim light behind and a panel overhead.
// Together they show a matte surface near its own colour from any side, with enough contrast to read its shape.
EnvironmentMap prepareStudio() {
    const std::array boxes{SoftBox({-0.45f, 0.62f, 0.8f}, {0.34f, 0.26f}, {6.6f, 6.4f, 6.1f}),
                           SoftBox({1, 0.2f, 0.15f}, {0.2f, 0.42f}, {2.5f, 2.6f, 2.8f}),
                           SoftBox({-0.55f, 0.3f, -0.85f}, {0.16f, 0.45f}, {4.4f, 4.4f, 4.4f}),
                           SoftBox({0.15f, 1, -0.3f}, {0.42f, 0.2f}, {2.6f, 2.6f, 2.6f})};
    const auto room = [&](const glm::vec3& direction) {
        glm::vec3 light(glm::mix(0.17f, 0.36f, glm::smoothstep(-0.25f, 0.2f, direction.y)));
        for (const SoftBox& box : boxes) light += box.radiance(direction);
        return light;
    };
    return {CubeMap(128, room), 1};
}

} // namespace sheaf
