#pragma once

#include <sheaf/resource/animation.hpp>

#include "loaders/common/expansion_budget.hpp"

#include <glm/ext/quaternion_double.hpp>

#include <functional>
#include <optional>
#include <span>

namespace sheaf::fbx {

/// Up to four numbers over time, worked out from any number of a file's curves.
struct Motion {
    /// The numbers that it does not have are 0.
    std::function<glm::dvec4(double time)> valueAt;
    glm::dvec4 rest;
    /// 4 is a quaternion.
    int width;
};

[[nodiscard]] inline glm::dvec4 numbersOf(const glm::dquat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

/// Linear keys at `corners`, and as many between them as keep the curve within a thousandth of its range, or a tenth of
/// a degree. None if it stays at rest.
[[nodiscard]] std::optional<Curve> sample(const Motion& motion, std::span<const float> corners,
                                          ExpansionBudget& budget);

} // namespace sheaf::fbx
