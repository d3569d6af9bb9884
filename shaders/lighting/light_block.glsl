// The frame's lights, as LightUniforms has them. Point and spot lights lie in the light table.
#if defined(SUNS) || defined(LOCAL_LIGHTS)
const int cascadeCount = 4;

layout(std140) uniform SheafLights {
    // Towards each directional light, with its index among the frame's lights in w. Those that cast shadows come first.
    vec4 sunDirections[8];
    vec4 sunColors[8];

    ivec4 cellCounts;    // Of the light grid: across, up and in depth.
    vec2 cellDepthTerms; // A depth lies in slice `log2(depth) * x + y`.

    vec2 shadowTexel; // In the atlas's UV.
    mat3 sunOrientations[4];
    // For each cascade of each sun. They take a point in the sun's axes to its place in the tile. The scale's w is the
    // size of a texel in metres.
    vec4 cascadeScales[4 * cascadeCount];
    vec4 cascadeOffsets[4 * cascadeCount];
    vec4 cascadeTiles[4 * cascadeCount]; // The corner and size, in texels of the atlas.
} sheafLights;
#endif
