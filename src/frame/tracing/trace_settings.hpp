#pragma once

#include "batch/rays/shader_language.hpp"

// The parts of the tracer's GLSL that the code around it needs too.
namespace sheaf::rays {

#include "shaders/tracing/settings.glsl"
#include "shaders/tracing/sky_table.glsl"

inline uvec4 floatBitsToUint(const vec4& numbers) {
    return std::bit_cast<uvec4>(numbers);
}
inline vec4 uintBitsToFloat(const uvec4& bits) {
    return std::bit_cast<vec4>(bits);
}

/// It changes nothing, but GLSL has no `static` for functions.
struct Packing {
#include "shaders/tracing/packing.glsl"
};

} // namespace sheaf::rays
