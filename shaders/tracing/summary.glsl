// What is known of the light that a pixel has gathered over the frames, and of the surface that it is for.
#include "sheaf/tracing/block.glsl"

struct Summary {
    float depth; // 0 where nothing is lit.
    vec4 look;   // The normal and the roughness.
    // For the body and the reflection: how far single steps stray from the mean, and how many that mean holds.
    vec2 spread;
    vec2 steps;
    float reflectedDepths; // How far away what it reflects is, over `depth`.
};

const float mostSteps = 63.75;

uvec4 packSummary(Summary s, uint look) {
    uvec4 halves = toHalves(vec4(s.spread, s.reflectedDepths, 0.0));
    return uvec4(floatBitsToUint(s.depth), look, halves.x | halves.y << 16, toBytes(vec4(0.0, 0.0, s.steps / mostSteps)) | halves.z);
}

Summary unpackSummary(uvec4 bits) {
    vec4 halves = fromHalves(uvec4(bits.z, bits.z >> 16, bits.w, 0u));
    return Summary(uintBitsToFloat(bits.x), unpackLook(bits.y), halves.xy, fromBytes(bits.w).zw * mostSteps, halves.z);
}

// How unlike two lights look, for the body and the reflection.
vec2 differenceOf(TracedLight a, TracedLight b) {
    vec4 body = a.body - b.body, reflection = a.reflection - b.reflection;
    // Openness counts apart from the rest, since a shadow catcher shows it alone.
    vec4 scale = vec4(0.3, 0.5, 0.2, tracing.skyLevel);
    return vec2(dot(abs(body), scale), dot(abs(reflection), scale));
}

// From 1 for a point in the surface's plane to 0 for one clear of it.
float inPlane(vec3 offset, vec3 flatNormal, float tolerance) {
    return clamp(1.5 - abs(dot(offset, flatNormal)) / tolerance, 0.0, 1.0);
}
