#pragma once

#include <fast_float/fast_float.h>

#include <cmath>

namespace sheaf {

/// Reads the number at `first`, the same in every locale. Returns its end, or null if there is none or it is too large
/// for a double. One that is too small is 0.
[[nodiscard]] inline const char* parseReal(const char* first, const char* last, double& value) {
    const auto [end, error] = fast_float::from_chars(first, last, value);
    if (error == std::errc::invalid_argument) return nullptr;
    // Only later versions of the library report an overflow. Unlike "inf", it ends in a digit or a point.
    return std::isinf(value) && end[-1] <= '9' ? nullptr : end;
}

} // namespace sheaf
