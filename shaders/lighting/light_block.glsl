// The frame's lights, as LightUniforms has them. Lamps, which are all that have a place, lie in the light table.
#if defined(SUNS) || defined(LOCAL_LIGHTS)
const int cascadeCount = 4;

layout(std140) uniform SheafLights {
    // Towards each directional light, with its index among the frame's lights in w. Those that cast shadows come first.
    vec4 sunDirections[8];
    vec4 sunColors[8]; // With the sine of its angular radius in w.

    ivec4 cellCounts;    // Of the light grid: across, up and in depth.
    vec2 cellDepthTerms; // A depth lies in slice `log2(depth) * x + y`.

    vec2 shadowTexel; // In the atlas's UV.
    mat3 sunOrientations[4];
    // For each cascade of each sun. They take a point in the sun's axes to its place in the tile. The scale's w is the
    // size of a texel in metres.
    vec4 cascadeScales[4 * cascadeCount];
    vec4 cascadeOffsets[4 * cascadeCount];
    vec4 cascadeTiles[4 * cascadeCount]; // The corner and size, in texels of the atlas.
    vec4 cascadeGlass[4 * cascadeCount]; // As `ShadowTile.glass`.

    float widestPenumbra; // Of a sun's shadow, as a share of the picture's height.
    float shadowNoise;    // From 0 to 1. It differs between frames only if those are averaged.
} sheafLights;
#endif

#ifdef LOCAL_LIGHTS
// Laid out by LightGrid.
uniform sampler2D lightTable;

// The size of a lamp: a ball's radius, or the two ways from a rectangle's centre to its sides.
struct LampShape {
    float radius;
    bool isRectangle;
    vec3 halfWidth, halfHeight;
};

// `first` is the lamp's first entry.
LampShape lampShapeAt(int first) {
#ifdef SIZED_LIGHTS
    vec4 across = tableEntry(lightTable, first + 3), up = tableEntry(lightTable, first + 4);
    return LampShape(across.w, up.w != 0.0, across.xyz, up.xyz);
#else
    return LampShape(0.0, false, vec3(0.0), vec3(0.0));
#endif
}
#endif
