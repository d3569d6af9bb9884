#pragma once

#include "core/text.hpp"

#include <sheaf/core/math.hpp>

#include <cmath>

// What the numbers of texts, labels and overlays must be.
namespace sheaf {

/// Places and sizes beyond this would overflow when they are multiplied.
constexpr float largestStyleNumber = 1e9f;

/// Throws unless `number` is from `low` to `high`, which NaN is not.
inline void requireRange(std::string_view name, float number, float low = -largestStyleNumber,
                         float high = largestStyleNumber) {
    if (number >= low && number <= high) return;
    fail(ErrorCode::InvalidArgument, name, " must be from ", low, " to ", high, ", not ", number);
}

/// The same for each component.
template <glm::length_t Length>
void requireRange(std::string_view name, const glm::vec<Length, float>& numbers, float low = -largestStyleNumber) {
    for (int i = 0; i < Length; ++i) requireRange(name, numbers[i], low);
}

} // namespace sheaf
