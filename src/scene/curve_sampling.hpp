#pragma once

#include "core/float4.hpp"

#include <sheaf/resource/animation.hpp>

#include <cmath>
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
[[nodiscard]] inline Float4 slerp(const Float4& from, const Float4& to, float fraction) {
    const float signedCosine = dot4(from, to), cosine = std::abs(signedCosine), rest = 1 - fraction;
    Float4 weights{rest, fraction, 0, 0};
    if (cosine > 0.95f) {
        // sin(t angle) / sin(angle) as a series in the cosine. Keys are mostly this close, and it needs no sine.
        const Float4 squared = weights * weights;
        const float x = cosine - 1;
        weights *= 1.f + (squared - 1.f) * (x * (1.f / 3)) *
                             (1.f + (squared - 4.f) * (x * 0.1f) * (1.f + (squared - 9.f) * (x * (1.f / 21))));
    } else {
        const float angle = std::acos(cosine);
        weights = Float4{std::sin(rest * angle), std::sin(fraction * angle), 0, 0} / std::sqrt(1 - cosine * cosine);
    }
    return from * weights[0] + to * std::copysign(weights[1], signedCosine);
}

} // namespace sheaf
