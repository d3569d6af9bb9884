// The tracer's textures hold integers, which every tier can draw into. These functions fill them.

// Sixteen bits each: a sign, and sizes from a millionth to 4,000 in steps of a thousandth. Zero stays zero.
const float smallestHalf = 9.5367432e-7f;
const uint smallestHalfBits = 107u << 23u;

uvec4 toHalves(vec4 values) {
    uvec4 sizes = floatBitsToUint(min(abs(values), 4000.0f) + smallestHalf) - smallestHalfBits;
    return ((sizes + 0x1000u) >> 13u) | ((floatBitsToUint(values) >> 16u) & 0x8000u);
}

// It ignores the upper bits.
vec4 fromHalves(uvec4 halves) {
    vec4 sizes = uintBitsToFloat(((halves & 0x7FFFu) << 13u) + smallestHalfBits) - smallestHalf;
    return uintBitsToFloat(floatBitsToUint(sizes) | ((halves & 0x8000u) << 16u));
}

// Numbers from 0 to 1.
uint toBytes(vec4 values) {
    uvec4 bytes = uvec4(clamp(values, 0.0f, 1.0f) * 255.0f + 0.5f);
    return bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u);
}

vec4 fromBytes(uint bits) {
    return vec4(uvec4(bits, bits >> 8u, bits >> 16u, bits >> 24u) & 0xFFu) / 255.0f;
}

// The sphere is unfolded over an octahedron into the square from -1 to 1.
vec2 squareOf(vec3 direction) {
    vec3 point = direction / max(abs(direction.x) + abs(direction.y) + abs(direction.z), 1e-20f);
    if (point.y >= 0.0f) return vec2(point.x, point.z);
    return vec2((1.0f - abs(point.z)) * (point.x < 0.0f ? -1.0f : 1.0f),
                (1.0f - abs(point.x)) * (point.z < 0.0f ? -1.0f : 1.0f));
}

vec3 directionOf(vec2 place) {
    float height = 1.0f - abs(place.x) - abs(place.y);
    float fold = max(-height, 0.0f);
    return normalize(vec3(place.x + (place.x < 0.0f ? fold : -fold), height, place.y + (place.y < 0.0f ? fold : -fold)));
}

uint packDirection(vec3 direction) {
    uvec2 steps = uvec2(squareOf(direction) * 32767.0f + 32767.5f);
    return steps.x | (steps.y << 16u);
}

vec3 unpackDirection(uint bits) {
    return directionOf(vec2(uvec2(bits & 0xFFFFu, bits >> 16u)) / 32767.0f - 1.0f);
}

float luminanceOf(vec3 light) { return dot(light, vec3(0.2126f, 0.7152f, 0.0722f)); }

// What arrives at a surface through each of its two lobes. Each is `rgb + a * e`, where `e` is what the environment
// would give with nothing in the way. So a surface in the open has no noise, and keeps all the detail of its normals.
struct TracedLight {
    vec4 body; // What is scattered or let through.
    vec4 reflection;
};

uvec4 packLight(TracedLight light) { return toHalves(light.body) | (toHalves(light.reflection) << 16u); }
TracedLight unpackLight(uvec4 bits) { return TracedLight(fromHalves(bits), fromHalves(bits >> 16u)); }

// In a texel of traced shadows, each of four slots holds the number of a light and the share of its colours that
// arrives. The last stands for all the other lights.
const uint noShadows = 0x00FFFFFFu;

uint packShadow(int light, vec3 arriving) { return toBytes(vec4(arriving, 0.0f)) | (uint(light & 0xFF) << 24u); }
