#pragma once

#include <sheaf/core/math.hpp>

#include <string_view>

namespace sheaf {

/// The GLSL type of an effect's parameter.
enum class ParameterType { Bool, Int, Float, Vec2, Vec3, Vec4 };

/// The type's name in GLSL.
[[nodiscard]] constexpr std::string_view glslName(ParameterType type) {
    switch (type) {
    case ParameterType::Bool: return "bool";
    case ParameterType::Int: return "int";
    case ParameterType::Float: return "float";
    case ParameterType::Vec2: return "vec2";
    case ParameterType::Vec3: return "vec3";
    case ParameterType::Vec4: break;
    }
    return "vec4";
}

/// How many numbers a value of the type has.
[[nodiscard]] constexpr int componentCount(ParameterType type) {
    return type <= ParameterType::Float ? 1 : static_cast<int>(type) - 1;
}

/// A typed value. Every type is held as floats, so an `int` is exact up to 2^24.
struct ParameterValue {
    ParameterType type = ParameterType::Float; ///< How many of `components` count, and as what.
    glm::vec4 components{0};                   ///< Those beyond the type's count are zero.

    ParameterValue() = default;
    /// A GLSL `bool`.
    ParameterValue(bool value) : type(ParameterType::Bool), components(value, 0, 0, 0) {}
    /// A GLSL `int`.
    ParameterValue(int value) : type(ParameterType::Int), components(value, 0, 0, 0) {}
    /// A GLSL `float`.
    ParameterValue(double value) : components(value, 0, 0, 0) {}
    /// A GLSL `vec2`.
    ParameterValue(const glm::vec2& value) : type(ParameterType::Vec2), components(value, 0, 0) {}
    /// A GLSL `vec3`.
    ParameterValue(const glm::vec3& value) : type(ParameterType::Vec3), components(value, 0) {}
    /// A GLSL `vec4`.
    ParameterValue(const glm::vec4& value) : type(ParameterType::Vec4), components(value) {}
    ParameterValue(const void*) = delete;

    /// Compares every field.
    friend bool operator==(const ParameterValue&, const ParameterValue&) = default;
};

} // namespace sheaf
