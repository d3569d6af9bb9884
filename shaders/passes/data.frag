// Exact facts about the nearest surface. Floats go out as their bits, since every tier can draw into integers.
#define SHAPE_ONLY
#include "sheaf/evaluate_surface.glsl"

uniform mat4 previousViewProjection;

layout(location = 0) out uvec4 identity; // Id, label, part and depth.
layout(location = 1) out uvec4 normal;
layout(location = 2) out uvec4 motion; // In pixels, then the depth, and 1 if it may be blurred.

void main() {
    Surface s = evaluateSurface();
    // A blended surface counts where it hides at least half of what is behind it.
    if (s.baseColor.a < 0.5) discard;
    float depth = -dot(vPosition, frame.orientation[2]);
    identity = uvec4(vIdentity.xyz, floatBitsToUint(depth));

    vec3 facing = s.geometryNormal;
#if defined(HAS_NORMAL) && defined(TRIANGLES)
    facing = safeNormalize(gl_FrontFacing ? vNormal : -vNormal);
#elif !defined(HAS_NORMAL) && !defined(TRIANGLES)
    facing = s.toEye;
#endif
    normal = floatBitsToUint(vec4(facing, 0.0));

    vec4 now = passViewProjection * vec4(vPosition, 1.0), before = previousViewProjection * vec4(vPrevious, 1.0);
    vec2 moved = before.w > 0.0 ? (now.xy / now.w - before.xy / before.w) * frame.size / 2.0 : vec2(0.0);
    motion = floatBitsToUint(vec4(moved, depth, float(vIdentity.w)));
}
