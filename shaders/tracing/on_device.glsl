// The tracer as a shader. native_tracer.cpp gives the same files what they need on the processor.
#include "sheaf/lighting/microfacets.glsl"
#include "sheaf/rays/scene.glsl"
#include "sheaf/table.glsl"
#include "sheaf/tracing/block.glsl"
#include "sheaf/tracing/sky_table.glsl"

uniform sampler2D lampTable;
vec4 lampEntry(int lamp, int entry) { return tableEntry(lampTable, lamp * 5 + entry); }

#ifdef ENVIRONMENT
#include "sheaf/lighting/environment_map.glsl"
uniform usampler2D skyDirections;
uint skyEntry(int row, int column) { return texelFetch(skyDirections, ivec2(column >> 2, row), 0)[column & 3]; }
#else
vec3 environmentRadiance(vec3 direction, float roughness) { return vec3(0.0); }
uint skyEntry(int row, int column) { return 0u; }
#endif

#ifdef THROUGH_GLASS
uniform usampler2D solidPicture;
uvec4 solidTexel(ivec2 pixel) { return texelFetch(solidPicture, pixel, 0); }
#else
uvec4 solidTexel(ivec2 pixel) { return uvec4(0u); }
#endif

// A GPU would gain little from leaving some rays out, since neighbouring pixels wait for each other.
void noteAnswer(int source, float light, float chance) {}

#include "sheaf/tracing/sampling.glsl"
#include "sheaf/tracing/visibility.glsl"
#include "sheaf/tracing/light_sources.glsl"
