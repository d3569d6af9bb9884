// What comes before a material's generated declarations, in both stages.
#include "sheaf/frame.glsl"
#include "sheaf/table.glsl"
#include "sheaf/view.glsl"

uniform sampler2D materialTable;

// Where maps are read. Parallax moves these.
vec2 mapUv0, mapUv1;

#if defined(FRAGMENT_STAGE) && defined(SHAPE_ONLY)
vec4 readMap(sampler2DArray page, vec3 place) { return texture(page, place, sheafView.shapeMapBias); }
#elif defined(FRAGMENT_STAGE)
// A trilinear read is about half a level blurrier than a pixel needs.
vec4 readMap(sampler2DArray page, vec3 place) { return texture(page, place, -0.5); }
#else
vec4 readMap(sampler2DArray page, vec3 place) { return texture(page, place); }
#endif

// As GpuInstance::materialAndFlags.
const uint materialEntryBits = 0x7FFFFFu;
const uint capFlag = 1u << 23, noShadowsFlag = 1u << 24, frontOnlyFlag = 1u << 25, backOnlyFlag = 1u << 26, xrayFlag = 1u << 31;
uint layerGroupsIn(uint flags) { return (flags & capFlag) != 0u ? 0u : (flags >> 27 & 7u) ^ 1u; }
