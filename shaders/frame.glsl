// The camera and the picture, as FrameUniforms has them. Positions in shaders are in world axes, relative to the camera.
layout(std140) uniform SheafFrame {
    mat3 orientation; // From the camera's axes to the world's.
    vec3 origin;      // The camera in the world.
    float time;
    vec4 window;       // What the picture spans at depth 1: its bottom left corner, and its size.
    vec4 depthTerms;   // For `linearDepth`.
    vec2 size;         // In pixels, with any supersampling.
    float perspective; // 1, or 0 for an orthographic camera.
    float exposure;
    vec4 fog;              // Its colour and density.
    vec4 fogLayer;         // The camera's height above its base, and one metre, both in units of `Fog::height`.
    vec4 backdrop;         // A plain background, or with an alpha of 0 none.
    vec4 sectionPlanes[8]; // Each is positive on the side that is kept.
    vec4 whole;            // In pixels: where this tile starts in the whole picture, and the size of that.
} frame;

const float pi = 3.14159265;

float square(float x) { return x * x; }
float largest(vec3 v) { return max(v.x, max(v.y, v.z)); }
// Gives zero, not NaN, for a vector of no length.
vec3 safeNormalize(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

// Of any length.
vec3 directionToEye(vec3 position) {
    return mix(frame.orientation[2], -position, frame.perspective);
}

// From a place in this tile to the same place in the whole picture, and back. Both run from 0 to 1.
vec2 uvInWhole(vec2 uv) { return (frame.whole.xy + uv * frame.size) / frame.whole.zw; }
vec2 uvInTile(vec2 uv) { return (uv * frame.whole.zw - frame.whole.xy) / frame.size; }
// What the whole picture spans at depth 1.
float wholeWindowHeight() { return frame.window.w * frame.whole.w / frame.size.y; }

// Metres along the view axis, from a value of the depth buffer.
float linearDepth(float stored) {
    return (frame.depthTerms.x * stored + frame.depthTerms.y) / (frame.depthTerms.z * stored + frame.depthTerms.w);
}

// The point at a place in the picture and a linear depth, in the camera's axes.
vec3 viewPosition(vec2 uv, float depth) {
    return vec3((frame.window.xy + uv * frame.window.zw) * mix(1.0, depth, frame.perspective), -depth);
}
