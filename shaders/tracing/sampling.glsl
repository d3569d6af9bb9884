// Numbers that look random but cover their range evenly, and directions made from them.

uint scramble(uint bits) {
    bits = (bits ^ (bits >> 16u)) * 0x7FEB352Du;
    bits = (bits ^ (bits >> 15u)) * 0x846CA68Bu;
    return bits ^ (bits >> 16u);
}

// Neighbours get runs that follow each other, so that what one misses the next one finds, and a filter gains more.
uint firstSampleOf(ivec2 texel) {
    uint tile = scramble(uint(texel.x >> 3) + (uint(texel.y >> 3) << 16u));
    uint order = 0u;
    for (int bit = 2; bit >= 0; --bit) {
        uint quarter = uint(((texel.x >> bit) & 1) | (((texel.y >> bit) & 1) << 1));
        order = order * 4u + ((quarter + scramble(tile + order * 4u + uint(bit))) & 3u);
    }
    return tile + order * tracing.runLength + tracing.firstSample;
}

// From 0 up to 1. Any run of numbers `index` covers the square evenly: each pair advances by irrational steps.
vec2 evenPair(uint index, int pair) {
    uvec2 steps = pair == 0   ? uvec2(0xC13FA9A9u, 0x91E10DA5u)  // The plastic number's inverse, and its square.
                  : pair == 1 ? uvec2(0x9E3779B9u, 0x6A09E667u)  // The golden ratio, and the root of 2.
                              : uvec2(0xBB67AE85u, 0xA54FF53Au); // The roots of 3 and 7.
    return vec2((steps * index) >> 8u) / 16777216.0f;
}

// From 0 up to 1, with no order. Each `choice` of a sample has its own.
vec4 randomNumbers(uint index, int choice) {
    uint first = scramble(index + uint(choice) * 0x632BE5ABu);
    uint second = scramble(first ^ index);
    return (vec4(uvec4(first, first >> 16u, second, second >> 16u) & 0xFFFFu) + 0.5f) / 65536.0f;
}

// Axes whose third is `normal`.
mat3 axesAround(vec3 normal) {
    float side = normal.z < 0.0f ? -1.0f : 1.0f;
    float scale = -1.0f / (side + normal.z);
    float mixed = normal.x * normal.y * scale;
    return mat3(vec3(1.0f + side * normal.x * normal.x * scale, side * mixed, -side * normal.x),
                vec3(mixed, side + normal.y * normal.y * scale, -normal.y), normal);
}

// The point at a height of the unit sphere, `turn` of the way round.
vec3 onSphere(float height, float turn) {
    float radius = sqrt(max(1.0f - height * height, 0.0f));
    return vec3(radius * cos(2.0f * pi * turn), radius * sin(2.0f * pi * turn), height);
}

// As a matte surface scatters.
vec3 matteDirection(vec3 normal, vec2 random) { return axesAround(normal) * onSphere(sqrt(1.0f - random.x), random.y); }

// One of GGX's facets, as likely as it is large when seen from `toEye`. The spherical cap is Dupuy and Benyoub's.
vec3 visibleFacet(vec3 normal, vec3 toEye, float roughness, vec2 random) {
    mat3 axes = axesAround(normal);
    vec3 stretch = vec3(roughness * roughness, roughness * roughness, 1.0f);
    vec3 eye = safeNormalize(toEye * axes * stretch);
    eye.z = max(eye.z, 1e-3f);
    vec3 facet = onSphere(1.0f - random.x * (1.0f + eye.z), random.y) + eye;
    return axes * safeNormalize(facet * stretch);
}

// Smooth and mapped normals lean, so a direction may point into its own triangle. It then grazes that, which leaks
// nothing through a wall and leaves no steps in the shading of a coarse ball.
vec3 keptAbove(vec3 direction, vec3 flatNormal) {
    float shortfall = 0.01f - dot(direction, flatNormal);
    return shortfall > 0.0f ? normalize(direction + flatNormal * shortfall) : direction;
}
