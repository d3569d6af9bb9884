#include "scene/curve_sampling.hpp"

#include "core/bezier.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf {
namespace {

/// The parameter at which the cubic of a span's control times is `time`.
float solveBezierTime(const Curve& curve, std::size_t key, double time) {
    return static_cast<float>(solveBezier(curve.times[key], curve.leavingTimes[key], curve.arrivingTimes[key + 1],
                                          curve.times[key + 1], time));
}

} // namespace

KeyPosition findKey(const Curve& curve, double time) {
    // Keys are floats, and a time that is written as a key's must reach that key.
    const auto next = std::ranges::upper_bound(curve.times, static_cast<float>(time));
    if (next == curve.times.begin()) return {};
    const auto key = static_cast<std::size_t>(next - curve.times.begin() - 1);
    if (next == curve.times.end() || time <= curve.times[key]) return {key};
    if (!curve.leavingTimes.empty()) return {key, solveBezierTime(curve, key, time)};
    return {key, static_cast<float>((time - curve.times[key]) / (double{*next} - curve.times[key]))};
}

void sampleCurve(const Curve& curve, KeyPosition position, bool isQuaternion, std::span<float> values) {
    const std::size_t width = values.size(), first = position.key * width, second = first + width;
    const std::vector<float>& keys = curve.values;
    const float t = position.fraction;
    if (t == 0 || curve.interpolation == Interpolation::Step) {
        for (std::size_t i = 0; i < width; ++i) values[i] = keys[first + i];
    } else if (curve.interpolation == Interpolation::Linear && isQuaternion) {
        store4(values.data(), slerp(load4(&keys[first]), load4(&keys[second]), t));
    } else if (curve.interpolation == Interpolation::Linear) {
        for (std::size_t i = 0; i < width; ++i) values[i] = keys[first + i] + (keys[second + i] - keys[first + i]) * t;
    } else {
        // A Hermite slope puts a Bezier control point a third of the way along it.
        const float third = (curve.times[position.key + 1] - curve.times[position.key]) / 3;
        for (std::size_t i = 0; i < width; ++i) {
            const float from = keys[first + i], to = keys[second + i];
            const float leaving = curve.leaving[first + i], arriving = curve.arriving[second + i];
            values[i] = curve.interpolation == Interpolation::Bezier
                            ? bezier(from, leaving, arriving, to, t)
                            : bezier(from, from + leaving * third, to - arriving * third, to, t);
        }
    }
}

} // namespace sheaf
