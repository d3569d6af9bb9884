// The shadows that rays have found for this pixel.
#include "sheaf/tracing/packing.glsl"

uniform highp usampler2D tracedShadows;

// The share of each colour that arrives from the frame's light of that number.
vec3 tracedShadow(int number) {
    uvec4 slots = texelFetch(tracedShadows, ivec2(gl_FragCoord.xy * frame.size / sheafView.size), 0);
    bvec4 isIt = equal(slots >> 24u, uvec4(number & 0xFF));
    return fromBytes(isIt.x ? slots.x : isIt.y ? slots.y : isIt.z ? slots.z : slots.w).rgb;
}
