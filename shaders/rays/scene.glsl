// The scene as rays see it, for a shader that gets RayScene::uniforms(): traceRay, surfaceAt, hasEmitters and
// pointOnEmitter. NativeRays has the same in C++.
#include "sheaf/rays/language.glsl"
#include "sheaf/rays/layout.glsl"
#include "sheaf/rays/types.glsl"

// As RayTable uploads it: layers of 1024 by 1024 entries.
uniform highp usampler2DArray rayTable;
// The upper and lower 16 bits of the scene's record, since uniforms pass through floats.
uniform ivec2 rayScene;

uvec4 bitsAt(int entry) { return texelFetch(rayTable, ivec3(entry & 1023, (entry >> 10) & 1023, entry >> 20), 0); }
ivec4 integersAt(int entry) { return ivec4(bitsAt(entry)); }
vec4 numbersAt(int entry) { return uintBitsToFloat(bitsAt(entry)); }
int sceneRecord() { return rayScene.x << 16 | rayScene.y; }

#include "sheaf/rays/texels.glsl"
#include "sheaf/rays/looks.glsl"
#include "sheaf/rays/surfaces.glsl"
#include "sheaf/rays/traversal.glsl"
