#pragma once

#include <algorithm>
#include <cmath>

namespace sheaf {

/// The Z that completes a unit normal, where a map stores only X and Y. All three have 0 for -1 and 1 for 1.
inline float storedNormalZ(float storedX, float storedY) {
    const float x = 2 * storedX - 1, y = 2 * storedY - 1;
    return std::sqrt(std::max(1 - x * x - y * y, 0.0f)) / 2 + 0.5f;
}

} // namespace sheaf
