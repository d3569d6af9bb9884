// Reads the data pass's motion surface.
uniform highp usampler2D motion;
uniform float shutter;
// The side of a tile in pixels, which is also the furthest that a smear reaches.
uniform int tileSize;

// Half of the smear of a pixel, and its depth.
vec3 smearAt(ivec2 pixel) {
    vec4 stored = uintBitsToFloat(texelFetch(motion, clamp(pixel, ivec2(0), ivec2(frame.size) - 1), 0));
    vec2 smear = stored.xy * stored.w * shutter / 2.0;
    return vec3(smear / max(length(smear) / float(tileSize), 1.0), stored.z > 0.0 ? stored.z : 1e30);
}
