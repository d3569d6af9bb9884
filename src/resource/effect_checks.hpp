#pragma once

#include "core/text.hpp"

#include <sheaf/core/math.hpp>
#include <sheaf/resource/lighting.hpp>

// How particles, decals and ribbons check what they are given.
namespace sheaf::effect_checks {

/// For sizes, speeds, times and colours. Products of a few of these still fit in a float.
constexpr double largestAmount = 1e9;
/// In metres from the origin. Up to here, a float counts the cells of a ribbon exactly.
constexpr double farthestPlace = 4e9;

/// Throws unless `value` is from `least` to `most`, which NaN is not.
inline void requireWithin(const char* what, double value, double least, double most = largestAmount) {
    if (!(value >= least && value <= most))
        fail(ErrorCode::InvalidArgument, what, " must be from ", least, " to ", most, ", not ", value);
}

template <glm::length_t Length, class T>
void requireWithin(const char* what, const glm::vec<Length, T>& values, double least, double most = largestAmount) {
    for (int i = 0; i < Length; ++i) requireWithin(what, values[i], least, most);
}

inline void requirePlace(const char* what, const glm::dvec3& place) {
    requireWithin(what, place, -farthestPlace, farthestPlace);
}

inline void requireDirection(const char* what, const glm::vec3& direction) {
    requireWithin(what, direction, -largestAmount);
    if (direction == glm::vec3(0)) fail(ErrorCode::InvalidArgument, what, " must have a length");
}

inline void requireLighting(Lighting lighting) {
    if (lighting < Lighting::Lit || lighting > Lighting::Additive)
        fail(ErrorCode::InvalidArgument, "lighting must be Lit, Unlit or Additive");
}

} // namespace sheaf::effect_checks
