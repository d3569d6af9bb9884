#pragma once

#include "batch/rays/shader_language.hpp"

// The parts of the tracer's GLSL that the code around it needs too.
namespace sheaf::rays {

#include "shaders/tracing/packing.glsl"
#include "shaders/tracing/settings.glsl"
#include "shaders/tracing/sky_table.glsl"

} // namespace sheaf::rays
