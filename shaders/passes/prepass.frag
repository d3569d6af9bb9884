// The normal and the motion of the nearest surface, as sheaf/screen/prepass.glsl reads them.
#include "sheaf/passes/surface_facts.glsl"

layout(location = 0) out vec4 normal;
layout(location = 1) out uvec2 motion;

void main() {
    Surface s = evaluateDenseSurface();
    normal = vec4(seenNormal(s) * 0.5 + 0.5, 1.0);
    // Floats go out as their bits, since every tier can draw into integers. The lowest says whether motion blurs it.
    motion = floatBitsToUint(pixelsMoved());
    motion.x = (motion.x & ~1u) | vIdentity.w;
}
