// A software driver reads tables and uniforms slowly, so the vertex stage passes on what is read most. Bent meshes have
// enough to do in that stage.
#if defined(HAS_DEFORMERS) || !defined(HAS_MATERIAL)
#include "sheaf/driver_reads.glsl"
#elif defined(FRAGMENT_STAGE)
flat in vec4 vFirstEntry, vSecondEntry;
in vec3 vToEye;

vec4 materialEntry(int first, int entry) {
    return entry == 0 ? vFirstEntry : entry == 1 ? vSecondEntry : tableEntry(materialTable, first + entry);
}
vec3 fragmentToEye(vec3 position) { return vToEye; }
#else
flat out vec4 vFirstEntry, vSecondEntry;
out vec3 vToEye;

vec4 materialEntry(int first, int entry) { return tableEntry(materialTable, first + entry); }
void passOnToFragments(int firstMaterialEntry, vec3 position) {
    vFirstEntry = materialEntry(firstMaterialEntry, 0);
    vSecondEntry = materialEntry(firstMaterialEntry, 1);
    vToEye = directionToEye(position);
}
#endif
