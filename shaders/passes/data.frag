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

// Along the view axis, at the centre of the pixel.
float sheafExactDepth() {
    float depth = -dot(vPosition, frame.orientation[2]);
#if defined(FEW_SUBPIXEL_BITS) && defined(TRIANGLES)
    // The corners have been rounded, so `vPosition` is a point of the face that lies a little beside the centre.
    vec4 clip = sheafView.viewProjection * vec4(vPosition, 1.0);
    vec2 place = (clip.xy / clip.w + 1.0) * sheafView.size / 2.0;
    vec2 toCenter = inverse(mat2(dFdx(place), dFdy(place))) * (0.5 - fract(place));
    // Across a face, this changes evenly from pixel to pixel.
    float even = frame.perspective != 0.0 ? 1.0 / depth : depth;
    float moved = even + dot(vec2(dFdx(even), dFdy(even)), toCenter);
    // A sliver, or a neighbour beyond the horizon, gives nonsense.
    if (!(length(toCenter) < 2.0)) return depth;
    if (frame.perspective == 0.0) return moved;
    if (moved > 0.5 * even && moved < 2.0 * even) return 1.0 / moved;
#endif
    return depth;
}

void main() {
    float depth = sheafExactDepth();
    Surface s = evaluateDenseSurface();
    identity = uvec4(vIdentity.xyz, floatBitsToUint(depth));
    normal = uvec4(floatBitsToUint(seenNormal(s)), sheafPrimitiveCode());
    motion = floatBitsToUint(vec4(pixelsMoved(), 0.0, 0.0));
}
