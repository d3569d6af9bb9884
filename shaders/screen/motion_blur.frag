// Gathers along the longest smear nearby. A sample counts if the nearer of it and this pixel smears that far.
#include "sheaf/screen/motion.glsl"

uniform sampler2D tiles;

vec2 longestNearby(ivec2 pixel) {
    vec2 longest = vec2(0.0);
    for (int i = 0; i < 9; ++i) {
        ivec2 tile = clamp((pixel + gridShift) / tileSize + ivec2(i % 3, i / 3) - 1, ivec2(0), textureSize(tiles, 0) - 1);
        vec2 smear = (texelFetch(tiles, tile, 0).xy * 255.0 - 128.0) / 127.0 * float(tileSize);
        if (dot(smear, smear) > dot(longest, longest)) longest = smear;
    }
    return longest;
}

void main() {
    const int taps = 16;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 own = texelFetch(source, pixel, 0);
    vec2 direction = longestNearby(pixel);
    fragmentColor = own;
    if (length(direction) < 0.5) return;

    vec3 center = smearAt(pixel);
    // Neighbouring pixels sample between each other's taps, which hides the steps.
    float shift = (float(pixel.x & 1) * 2.0 + float((pixel.x + pixel.y) & 1) + 0.5) / 4.0;
    for (int i = 0; i < taps; ++i) {
        vec2 offset = direction * ((float(i) + shift) / float(taps) * 2.0 - 1.0);
        ivec2 tap = clamp(pixel + ivec2(round(offset)), ivec2(0), ivec2(frame.size) - 1);
        vec3 other = smearAt(tap);
        float reach = length(other.z < center.z ? other.xy : center.xy);
        fragmentColor += (texelFetch(source, tap, 0) - own) * clamp(reach - length(offset) + 1.0, 0.0, 1.0) *
                         min(2.0 * reach, 1.0) / float(taps);
    }
}
