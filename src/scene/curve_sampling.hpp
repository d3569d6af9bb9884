#pragma once

#include <sheaf/resource/animation.hpp>

#include <span>

namespace sheaf {

/// A time, as the way from one key of a curve to the next.
struct KeyPosition {
    std::size_t key = 0;
    /// At 0 the key's own value holds, and there may be no next key.
    float fraction = 0;
};

[[nodiscard]] KeyPosition findKey(const Curve& curve, double time);
/// Fills `values`, which is as wide as the curve.
void sampleCurve(const Curve& curve, KeyPosition position, bool isQuaternion, std::span<float> values);

/// Along the shorter arc between two unit quaternions, at a steady rate.
[[nodiscard]] glm::vec4 slerp(const glm::vec4& from, glm::vec4 to, float fraction);

} // namespace sheaf
