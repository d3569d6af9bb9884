// What comes before a material's generated declarations, in both stages.
#include "sheaf/frame.glsl"
#include "sheaf/table.glsl"

uniform sampler2D materialTable;
uniform mat4 passViewProjection;

// A software driver reads tables and uniforms slowly, so there the vertex stage passes on what is read most. Bent
// meshes have enough to do in that stage.
#if defined(IN_SOFTWARE) && !defined(HAS_DEFORMERS)
#define FEWER_READS
#endif

#if defined(FEWER_READS) && defined(FRAGMENT_STAGE)
flat in vec4 vFirstEntry, vSecondEntry;
vec4 materialEntry(int first, int entry) {
    return entry == 0 ? vFirstEntry : entry == 1 ? vSecondEntry : tableEntry(materialTable, first + entry);
}
#else
vec4 materialEntry(int first, int entry) { return tableEntry(materialTable, first + entry); }
#endif

// Where maps are read. Parallax moves these.
vec2 mapUv0, mapUv1;

#ifdef FRAGMENT_STAGE
// A trilinear read is about half a level blurrier than a pixel needs.
vec4 readMap(sampler2DArray page, vec3 place) { return texture(page, place, -0.5); }
#else
vec4 readMap(sampler2DArray page, vec3 place) { return texture(page, place); }
#endif

// As GpuInstance::materialAndFlags.
const uint materialEntryBits = 0xFFFFFFu;
const uint noShadowsFlag = 1u << 24, frontOnlyFlag = 1u << 25, backOnlyFlag = 1u << 26;
