#pragma once

#include "core/vector_types.hpp"

#include <sheaf/core/transform.hpp>

#include <algorithm>
#include <cstring>

namespace sheaf {

/// Four floats that stay in one vector register, for the few loops where that decides the speed of a frame.
#ifdef SHEAF_HAS_VECTORS
using Float4 = float __attribute__((vector_size(16)));
inline Float4 min4(const Float4& a, const Float4& b) {
    return a < b ? a : b;
}
inline Float4 max4(const Float4& a, const Float4& b) {
    return a > b ? a : b;
}
// Through `memcpy`, GCC would take these by way of the stack.
typedef float LooseFloat4 __attribute__((vector_size(16), aligned(4), may_alias)); // NOLINT(modernize-use-using)
inline Float4 load4(const float* numbers) {
    return *reinterpret_cast<const LooseFloat4*>(numbers);
}
inline void store4(float* numbers, const Float4& value) {
    *reinterpret_cast<LooseFloat4*>(numbers) = value;
}
#else
using Float4 = glm::vec4;
inline Float4 min4(const Float4& a, const Float4& b) {
    return glm::min(a, b);
}
inline Float4 max4(const Float4& a, const Float4& b) {
    return glm::max(a, b);
}
inline Float4 load4(const float* numbers) {
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}
inline void store4(float* numbers, const Float4& value) {
    std::memcpy(numbers, &value, sizeof(value));
}
#endif

/// Lanes by number: 0 to 3 from `a`, and 4 to 7 from `b`.
template <int... Lanes>
Float4 pick(const Float4& a, const Float4& b) {
#ifdef SHEAF_HAS_VECTORS
    return __builtin_shufflevector(a, b, Lanes...);
#else
    return Float4{(Lanes < 4 ? a[Lanes % 4] : b[Lanes % 4])...};
#endif
}

inline float dot4(const Float4& a, const Float4& b) {
    const Float4 products = a * b, pairs = products + pick<2, 3, 0, 1>(products, products);
    return pairs[0] + pairs[1];
}

inline float dot3(const Float4& a, const Float4& b) {
    const Float4 products = a * b;
    return products[0] + products[1] + products[2];
}

inline float least4(const Float4& a) {
    const Float4 pairs = min4(a, Float4{a[2], a[3], a[0], a[1]});
    return min4(pairs, Float4{pairs[1], pairs[0], pairs[3], pairs[2]})[0];
}

inline Float4 abs4(const Float4& a) {
    return max4(a, -a);
}

/// The columns of a 3x3 matrix. The last lane of each means nothing.
struct Basis4 {
    Basis4() = default;
    Basis4(const Float4& first, const Float4& second, const Float4& third) : x(first), y(second), z(third) {}
    /// It loads as `store` stores, which lets the processor pass fresh values straight on.
    explicit Basis4(const glm::mat3& basis) : x(load4(&basis[0].x)) {
        const Float4 middle = load4(&basis[1].y);
        y = pick<3, 4, 5, 6>(x, middle);
        z = pick<2, 3, 4, 5>(middle, Float4{basis[2].z, 0, 0, 0});
    }

    /// From a quaternion's X, Y, Z and W, of any length.
    static Basis4 rotation(const Float4& q) {
        // Most have unit length, and then nothing waits for a division.
        const float squared = dot4(q, q), scale = std::abs(squared - 1) < 4e-7f ? 2 : 2 / std::max(squared, 1e-30f);
        const Float4 next = pick<1, 2, 0, 3>(q, q), last = pick<2, 0, 1, 3>(q, q);
        const Float4 across = q * next, around = last * q[3];
        const Float4 diagonal = 1.f - (next * next + last * last) * scale;
        const Float4 plus = (across + around) * scale, minus = (across - around) * scale;
        const Float4 low = pick<0, 4, 1, 5>(diagonal, plus), high = pick<2, 2, 6, 6>(plus, diagonal);
        return {pick<0, 1, 6, 6>(low, minus), pick<4, 2, 3, 3>(low, minus), pick<0, 5, 2, 3>(high, minus)};
    }

    Float4 operator*(const Float4& vector) const { return x * vector[0] + y * vector[1] + z * vector[2]; }
    Basis4 operator*(const Basis4& inner) const { return {*this * inner.x, *this * inner.y, *this * inner.z}; }

    [[nodiscard]] Basis4 transposed() const {
        const Float4 front = pick<0, 4, 1, 5>(x, y);
        return {pick<0, 1, 4, 4>(front, z), pick<2, 3, 5, 5>(front, z), pick<0, 1, 6, 6>(pick<2, 6, 3, 7>(x, y), z)};
    }
    [[nodiscard]] Basis4 absolute() const { return {abs4(x), abs4(y), abs4(z)}; }

    void store(glm::mat3& basis) const {
        store4(&basis[0].x, pick<0, 1, 2, 4>(x, y));
        store4(&basis[1].y, pick<1, 2, 4, 5>(y, z));
        basis[2].z = z[2];
    }
    /// Writes the nine numbers as a `mat3` holds them, and then three of `last`.
    void store(float* numbers, const Float4& last) const {
        store4(numbers, pick<0, 1, 2, 4>(x, y));
        store4(numbers + 4, pick<1, 2, 4, 5>(y, z));
        store4(numbers + 8, pick<2, 4, 5, 6>(z, last));
    }

    Float4 x, y, z;
};

inline Float4 toFloat4(const glm::dvec3& vector) {
    return Float4{static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z), 0};
}

/// `to = from`, for a `from` that was just computed: it loads in the pieces that were stored, which avoids a stall.
inline void copyFresh(const Transform& from, Transform& to) {
    store4(&to.basis[0].x, load4(&from.basis[0].x));
    store4(&to.basis[1].y, load4(&from.basis[1].y));
    to.basis[2].z = from.basis[2].z;
    to.translation = from.translation;
}

/// `result = outer * inner`, for the loops over many nodes. `result` may be either of the others.
inline void multiply(const Transform& outer, const Transform& inner, Transform& result) {
    const Basis4 turn(outer.basis), basis = turn * Basis4(inner.basis);
#ifdef SHEAF_HAS_VECTORS
    using Double4 = double __attribute__((vector_size(32)));
    const Double4 moved = __builtin_convertvector(turn.x, Double4) * inner.translation.x +
                          __builtin_convertvector(turn.y, Double4) * inner.translation.y +
                          __builtin_convertvector(turn.z, Double4) * inner.translation.z;
    result.translation = glm::dvec3(moved[0], moved[1], moved[2]) + outer.translation;
#else
    result.translation = outer.apply(inner.translation);
#endif
    basis.store(result.basis);
}

} // namespace sheaf
