// Exact facts about the nearest surface. Floats go out as their bits, since every tier can draw into integers.
#include "sheaf/passes/surface_facts.glsl"

layout(location = 0) out uvec4 identity; // Id, label, part and depth.
layout(location = 1) out uvec4 normal;
layout(location = 2) out uvec4 motion;

void main() {
    Surface s = evaluateDenseSurface();
    identity = uvec4(vIdentity.xyz, floatBitsToUint(-dot(vPosition, frame.orientation[2])));
    normal = floatBitsToUint(vec4(seenNormal(s), 0.0));
    motion = floatBitsToUint(vec4(pixelsMoved(), 0.0, 0.0));
}
