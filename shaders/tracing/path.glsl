// A path of light, followed backwards from the surface that a pixel shows.

struct Path {
    Ray ray;
    vec3 weight;          // The share of each colour that gets from here to the pixel.
    vec3 absorption;      // Of the volume that the ray is in.
    float density;        // Of directions around the ray's. 0 if no glowing surface was asked at its start.
    float leastRoughness; // The blur that it has gathered.
    bool hasAskedSky;
    bool isThroughGlass; // It has met nothing else, so it may find the picture of what is solid.
    bool isStraight;     // And it is still the pixel's own ray.
};

// What a path has found.
struct PathLight {
    vec3 light; // All but what comes straight from the environment to the first surface.
    // The first surface's ray at the environment: its direction, the colour there with a luminance of 1, and what
    // arrives of that.
    vec3 skyDirection;
    vec3 skyColor;
    vec3 sky;
    // The path's first ray: its direction, whether it met nothing, and else how far it went.
    vec3 direction;
    bool escapes;
    float distance;
};

const PathLight noLight = PathLight(vec3(0.0f), vec3(0.0f), vec3(0.0f), vec3(0.0f), vec3(0.0f), false, endless);

vec3 withLuminanceOne(vec3 light) { return (light + 1e-12f) / (luminanceOf(light) + 1e-12f); }

vec3 heldDown(vec3 light) { return light * min(tracing.brightest / max(largest(light), 1e-30f), 1.0f); }
