#pragma once

namespace sheaf {

/// The cubic from `a` to `d` with the control values `b` and `c`, at the parameter `t`.
template <class Number>
[[nodiscard]] Number bezier(Number a, Number b, Number c, Number d, Number t) {
    const Number s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

/// The parameter at which a rising cubic reaches `value`, as precisely as a float holds it.
[[nodiscard]] inline double solveBezier(double a, double b, double c, double d, double value) {
    double low = 0, high = 1;
    for (int step = 0; step < 26; ++step) {
        const double middle = (low + high) / 2;
        (bezier(a, b, c, d, middle) < value ? low : high) = middle;
    }
    return high;
}

} // namespace sheaf
