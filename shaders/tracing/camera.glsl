// Between the picture's pixels and the coordinates of rays.

vec3 offsetFromEye(vec2 place, float depth) {
    vec2 across = (vec2(tracing.window) + place * vec2(tracing.window.z, tracing.window.w)) * mix(1.0f, depth, tracing.eye.w);
    return vec3(tracing.right) * across.x + vec3(tracing.up) * across.y - vec3(tracing.back) * depth;
}

vec3 towardsEye(vec3 offset) { return safeNormalize(mix(vec3(tracing.back), -offset, tracing.eye.w)); }

// In metres.
float pixelWidthAt(float depth) { return max(tracing.window.z, tracing.window.w) * mix(1.0f, depth, tracing.eye.w); }

// The place in the picture, in pixels, and the depth.
vec3 placeOf(vec3 point) {
    vec3 offset = point - vec3(tracing.eye);
    float depth = -dot(offset, vec3(tracing.back));
    vec2 across = vec2(dot(offset, vec3(tracing.right)), dot(offset, vec3(tracing.up))) /
                  mix(1.0f, max(depth, 1e-20f), tracing.eye.w);
    return vec3((across - vec2(tracing.window)) / vec2(tracing.window.z, tracing.window.w), depth);
}

// The pixel that a texel of the tracer's smaller picture stands for.
ivec2 tracedPixel(ivec2 texel) { return min(texel * tracing.stride + tracing.turn, tracing.size - 1); }
