// Exact facts about the nearest surface. Floats go out as their bits, since every tier can draw into integers.
#include "sheaf/passes/surface_facts.glsl"

layout(location = 0) out uvec4 identity; // Id, label, part and depth.
layout(location = 1) out uvec4 normal;   // W is for picking.
layout(location = 2) out uvec4 motion;

// 0 for a triangle and 1 for a line. A point has the number of its vertex, from 2 on.
uint sheafPrimitiveCode() {
#if defined(POINTS)
    return vVertex + 2u;
#elif defined(LINES)
    return 1u;
#else
    return 0u;
#endif
}

void main() {
    Surface s = evaluateDenseSurface();
    identity = uvec4(vIdentity.xyz, floatBitsToUint(-dot(vPosition, frame.orientation[2])));
    normal = uvec4(floatBitsToUint(seenNormal(s)), sheafPrimitiveCode());
    motion = floatBitsToUint(vec4(pixelsMoved(), 0.0, 0.0));
}
