#include "frame/overlay/axis_gizmo.hpp"

#include <algorithm>
#include <array>

namespace sheaf {
namespace {

/// One of the six ways that the axes point.
struct GizmoArm {
    int axis = 0;
    bool isPositive = true;
    /// To the right, down, and towards the eye.
    glm::vec3 direction{0};
};

/// From the back to the front.
std::array<GizmoArm, 6> armsOfGizmo(const glm::mat3& orientation) {
    const glm::mat3 toEye = glm::transpose(orientation);
    std::array<GizmoArm, 6> arms;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 direction = toEye[axis] * glm::vec3(1, -1, 1);
        arms[axis] = {axis, true, direction};
        arms[axis + 3] = {axis, false, -direction};
    }
    std::ranges::sort(arms, {}, [](const GizmoArm& arm) { return std::pair(arm.direction.z, arm.axis); });
    return arms;
}

glm::vec2 centerOfGizmo(const AxisGizmo& gizmo, const glm::vec2& size) {
    using enum AxisGizmo::Corner;
    const bool isLeft = gizmo.corner == BottomLeft || gizmo.corner == TopLeft;
    const bool isTop = gizmo.corner == TopLeft || gizmo.corner == TopRight;
    const float inset = gizmo.size / 2;
    return {isLeft ? inset : size.x - inset, isTop ? inset : size.y - inset};
}

} // namespace

void drawAxisGizmo(const AxisGizmo& gizmo, const glm::mat3& orientation, const glm::vec2& size, Overlay& overlay) {
    constexpr std::array names{"X", "Y", "Z"};
    constexpr std::array colors{glm::vec3(0.92f, 0.08f, 0.09f), glm::vec3(0.2f, 0.62f, 0.04f),
                                glm::vec3(0.06f, 0.3f, 0.96f)};
    const float reach = 0.33f * gizmo.size, ball = 0.085f * gizmo.size, width = 0.022f * gizmo.size;
    const TextStyle letters{
        .size = 1.3f * ball, .color = {0, 0, 0, 1}, .anchor = TextAnchor::Center, .boldness = 0.04f};
    const glm::vec2 center = centerOfGizmo(gizmo, size);

    for (const auto& [axis, isPositive, direction] : armsOfGizmo(orientation)) {
        // What points away is darker. Text sits on whole pixels, so its ball does too.
        const glm::vec4 color(colors[axis] * (0.8f + 0.2f * direction.z), 1);
        const glm::vec2 tip = glm::round(center + reach * glm::vec2(direction));
        if (isPositive) {
            overlay.line(center, tip, {color, width});
            overlay.circle(tip, ball, {color});
            overlay.text(names[axis], tip, letters);
        } else {
            overlay.circle(tip, 0.65f * ball, {{glm::vec3(color), 0.2f}});
            overlay.circle(tip, 0.65f * ball, {.color = color, .strokeWidth = width / 2});
        }
    }
}

} // namespace sheaf
