// Directional lights, and the point and spot lights of this fragment's cell of the light grid.
#include "sheaf/lighting/brdf.glsl"
#include "sheaf/lighting/light_block.glsl"

#ifdef LOCAL_LIGHTS
// Laid out by LightGrid.
uniform sampler2D lightTable;
#endif

#include "sheaf/lighting/shadows.glsl"

#ifdef TRACED_SHADOWS
#include "sheaf/lighting/traced_shadows.glsl"

// `number` is the light's index among the frame's lights.
vec3 tracedVisibility(float number) { return (vMaterial & noShadowsFlag) != 0u ? vec3(1.0) : tracedShadow(int(number)); }
#endif

// Sums over the lights, in `addLight`.
vec3 reflectedSum;
float unshadowedSum, shadowedSum;

void addLight(Surface s, Shading shading, vec3 toLight, vec3 illuminance, vec3 lit) {
#ifdef SHADOW_CATCHER
    float arriving = largest(illuminance) * max(dot(s.normal, toLight), 0.0);
    unshadowedSum += arriving;
    shadowedSum += arriving * (1.0 - dot(lit, vec3(1.0 / 3.0)));
#else
    reflectedSum += reflectLight(s, shading, toLight) * illuminance * lit;
#endif
}

#ifdef LOCAL_LIGHTS
void addLocalLight(Surface s, Shading shading, int first) {
    vec4 place = tableEntry(lightTable, first), color = tableEntry(lightTable, first + 1);
    vec4 cone = tableEntry(lightTable, first + 2);
    vec3 toLight = place.xyz - vPosition;
    float rangeSquared = max(dot(toLight, toLight), 1e-12);
    toLight *= inversesqrt(rangeSquared);
    float falloff = clamp(1.0 - square(rangeSquared * place.w), 0.0, 1.0) / rangeSquared;
    falloff *= square(clamp(dot(cone.xyz, toLight) + cone.w, 0.0, 1.0));

    vec3 lit = vec3(1.0);
#if defined(TRACED_SHADOWS)
    if (falloff > 0.0) lit = tracedVisibility(color.w);
#elif defined(LOCAL_SHADOWS)
    if (color.w != 0.0 && falloff > 0.0)
        lit = vec3(localShadow(s, int(abs(color.w)), color.w < 0.0, toLight, sqrt(rangeSquared)));
#endif
    addLight(s, shading, toLight, color.rgb * falloff, lit);
}

void addCellLights(Surface s, Shading shading) {
    float depth = max(-dot(vPosition, frame.orientation[2]), 1e-20);
    ivec3 counts = sheafLights.cellCounts.xyz;
    vec3 place = vec3(gl_FragCoord.xy / sheafView.size * vec2(counts.xy),
                      log2(depth) * sheafLights.cellDepthTerms.x + sheafLights.cellDepthTerms.y);
    ivec3 cell = clamp(ivec3(place), ivec3(0), counts - 1);
    // The first entry of the cell's list, and its length. Each entry of a list names four lights.
    ivec2 list = ivec2(tableEntry(lightTable, (cell.z * counts.y + cell.y) * counts.x + cell.x).xy);
    for (int i = 0; i < list.y; ++i) addLocalLight(s, shading, int(tableEntry(lightTable, list.x + (i >> 2))[i & 3]));
}
#endif

vec3 directLight(Surface s, Shading shading) {
    reflectedSum = vec3(0.0);
    unshadowedSum = shadowedSum = 0.0;
#ifdef SUNS
    for (int sun = 0; sun < SUNS; ++sun) {
        vec3 lit = vec3(1.0);
#if defined(TRACED_SHADOWS)
        lit = tracedVisibility(sheafLights.sunDirections[sun].w);
#elif defined(SHADOWED_SUNS)
        if (sun < SHADOWED_SUNS) lit = vec3(sunShadow(s, min(sun, SHADOWED_SUNS - 1)));
#endif
        addLight(s, shading, sheafLights.sunDirections[sun].xyz, sheafLights.sunColors[sun].rgb, lit);
    }
#endif
#ifdef LOCAL_LIGHTS
    addCellLights(s, shading);
#endif
    return reflectedSum;
}

// How much of the direct light that would reach this point is blocked.
float shadowedShare(Surface s) {
    directLight(s, prepareShading(s));
    return shadowedSum / max(unshadowedSum, 1e-20);
}
