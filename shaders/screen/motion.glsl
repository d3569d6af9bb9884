// What both steps of motion blur read.
#include "sheaf/screen/prepass.glsl"

uniform float shutter;
// The side of a tile in pixels, which is also the furthest that a smear reaches.
uniform int tileSize;
uniform ivec2 gridShift; // Where the first pixel lies in its tile.

// Half of the smear of a pixel, and a number that grows with its distance.
vec3 smearAt(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), ivec2(frame.size) - 1);
    vec2 smear = blursAt(pixel) ? motionAt(pixel) * shutter / 2.0 : vec2(0.0);
    return vec3(smear / max(length(smear) / float(tileSize), 1.0), -texelFetch(prepassDepth, pixel, 0).r);
}
