// Searches the pixel's row. It gives the offset and the share of the nearest selected pixel, and the offset of the
// nearest seam. Floats go out as their bits, since every tier can draw into integers.
#include "sheaf/screen/outline_search.glsl"

layout(location = 0) out uvec4 found;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 selected = vec2(0.0), seam = vec2(nowhere, 0.0);
    float toRim = nowhere;
    for (int x = -searchReach(); x <= searchReach(); ++x) {
        vec4 seed = texelFetch(source, withinArea(pixel + ivec2(x, 0)), 0);
        vec2 offset = vec2(x, 0.0), toSeam = offset + seed.xy - 0.5;
        float gap = distanceToRim(offset, seed.a);
        if (gap < toRim) selected = vec2(x, seed.a);
        toRim = min(toRim, gap);
        if (seed.z > 0.5 && abs(toSeam.x) < abs(seam.x)) seam = toSeam;
    }
    found = floatBitsToUint(vec4(selected, seam));
}
