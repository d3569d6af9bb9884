#pragma once

#include <sheaf/core/transform.hpp>

#include <algorithm>
#include <cstring>

// Compiles a hot function a second time for AVX2, which is chosen at start-up and gives the same results.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define SHEAF_HOT_LOOP __attribute__((target_clones("avx2", "default"), flatten))
#else
#define SHEAF_HOT_LOOP
#endif

namespace sheaf {

/// Four floats that stay in one vector register, for the few loops where that decides the speed of a frame.
#ifdef __GNUC__
using Float4 = float __attribute__((vector_size(16)));
inline Float4 min4(const Float4& a, const Float4& b) {
    return a < b ? a : b;
}
inline Float4 max4(const Float4& a, const Float4& b) {
    return a > b ? a : b;
}
#else
using Float4 = glm::vec4;
inline Float4 min4(const Float4& a, const Float4& b) {
    return glm::min(a, b);
}
inline Float4 max4(const Float4& a, const Float4& b) {
    return glm::max(a, b);
}
#endif

inline Float4 load4(const float* numbers) {
    Float4 value;
    std::memcpy(&value, numbers, sizeof(value));
    return value;
}

inline void store4(float* numbers, const Float4& value) {
    std::memcpy(numbers, &value, sizeof(value));
}

inline float dot4(const Float4& a, const Float4& b) {
    const Float4 products = a * b;
    return (products[0] + products[2]) + (products[1] + products[3]);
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
        y = Float4{x[3], middle[0], middle[1], middle[1]};
        z = Float4{middle[2], middle[3], basis[2].z, 0};
    }

    /// From a quaternion's X, Y, Z and W, of any length.
    static Basis4 rotation(const Float4& q) {
        const float scale = 2 / std::max(dot4(q, q), 1e-30f);
        const Float4 next{q[1], q[2], q[0], 0}, last{q[2], q[0], q[1], 0}, across = q * next, around = last * q[3];
        const Float4 diagonal = 1.f - (next * next + last * last) * scale;
        const Float4 plus = (across + around) * scale, minus = (across - around) * scale;
        return {Float4{diagonal[0], plus[0], minus[2], 0}, Float4{minus[0], diagonal[1], plus[1], 0},
                Float4{plus[2], minus[1], diagonal[2], 0}};
    }

    Float4 operator*(const Float4& vector) const { return x * vector[0] + y * vector[1] + z * vector[2]; }
    Basis4 operator*(const Basis4& inner) const { return {*this * inner.x, *this * inner.y, *this * inner.z}; }

    [[nodiscard]] Basis4 transposed() const {
        const Float4 front{x[0], y[0], x[1], y[1]};
        return {Float4{front[0], front[1], z[0], z[0]}, Float4{front[2], front[3], z[1], z[1]},
                Float4{x[2], y[2], z[2], z[2]}};
    }
    [[nodiscard]] Basis4 absolute() const { return {abs4(x), abs4(y), abs4(z)}; }

    void store(glm::mat3& basis) const {
        store4(&basis[0].x, Float4{x[0], x[1], x[2], y[0]});
        store4(&basis[1].y, Float4{y[1], y[2], z[0], z[1]});
        basis[2].z = z[2];
    }
    /// Writes the nine numbers as a `mat3` holds them, and then three of `last`.
    void store(float* numbers, const Float4& last) const {
        store4(numbers, Float4{x[0], x[1], x[2], y[0]});
        store4(numbers + 4, Float4{y[1], y[2], z[0], z[1]});
        store4(numbers + 8, Float4{z[2], last[0], last[1], last[2]});
    }

    Float4 x, y, z;
};

inline Float4 toFloat4(const glm::dvec3& vector) {
    return Float4{static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z), 0};
}

/// `result = outer * inner`, for the loops over many nodes. `result` may be either of the others.
inline void multiply(const Transform& outer, const Transform& inner, Transform& result) {
    const Basis4 basis = Basis4(outer.basis) * Basis4(inner.basis);
    result.translation = outer.apply(inner.translation);
    basis.store(result.basis);
}

} // namespace sheaf
