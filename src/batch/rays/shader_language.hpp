#pragma once

#include <sheaf/core/math.hpp>

#include <glm/exponential.hpp>
#include <glm/matrix.hpp>
#include <glm/vector_relational.hpp>

#include <bit>

/// GLSL's names, for the files that shaders/rays/language.glsl describes.
namespace sheaf::rays {

// NOLINTBEGIN(misc-unused-using-decls): they are for the included shaders.
using glm::bvec2, glm::bvec3, glm::bvec4, glm::ivec2, glm::ivec3, glm::ivec4, glm::uvec2, glm::uvec3, glm::uvec4;
using glm::mat2, glm::mat3, glm::mat4, glm::uint, glm::vec2, glm::vec3, glm::vec4;

using glm::abs, glm::ceil, glm::clamp, glm::floor, glm::fract, glm::max, glm::min, glm::mix, glm::mod, glm::sign;
using glm::acos, glm::asin, glm::atan, glm::cos, glm::sin, glm::tan;
using glm::all, glm::any, glm::equal, glm::greaterThan, glm::greaterThanEqual, glm::lessThan, glm::lessThanEqual;
using glm::cross, glm::distance, glm::dot, glm::length, glm::normalize, glm::reflect, glm::refract, glm::transpose;
using glm::exp, glm::exp2, glm::inversesqrt, glm::log, glm::log2, glm::pow, glm::sqrt;
using glm::isinf, glm::isnan, glm::smoothstep, glm::step;
// NOLINTEND(misc-unused-using-decls)

// GLM's own break the rules of aliasing in some versions.
inline uint floatBitsToUint(float number) {
    return std::bit_cast<uint>(number);
}
inline float uintBitsToFloat(uint bits) {
    return std::bit_cast<float>(bits);
}

// As in shaders/frame.glsl.
constexpr float pi = 3.14159265f;

inline float square(float x) {
    return x * x;
}
inline float largest(const vec3& v) {
    return max(v.x, max(v.y, v.z));
}
inline vec3 safeNormalize(const vec3& v) {
    return v * (1 / sqrt(max(dot(v, v), 1e-36f)));
}

} // namespace sheaf::rays
