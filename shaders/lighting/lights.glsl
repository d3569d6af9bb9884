// Directional lights, and the lamps of this fragment's cell of the light grid.
#include "sheaf/lighting/brdf.glsl"
#include "sheaf/lighting/cells.glsl"
#include "sheaf/lighting/light_block.glsl"
#include "sheaf/lighting/rectangles.glsl"
#include "sheaf/lighting/shadows.glsl"

#ifdef TRACED_SHADOWS
#include "sheaf/lighting/traced_shadows.glsl"
#endif

// Sums over the lights, in `addLight`.
vec3 reflectedSum;
float unshadowedSum, shadowedSum;

// `strength` is in the unit that `lobes` are for, and `lit` is the share of it that no shadow takes.
void addLight(Surface s, Shading shading, Lobes lobes, vec3 strength, vec3 lit) {
#if defined(TRACED_SHADOWS) || defined(SHADOWED_SUNS) || defined(LOCAL_SHADOWS)
    if ((vMaterial & noShadowsFlag) != 0u) lit = vec3(1.0);
#endif
#ifdef SHADOW_CATCHER
    float arriving = largest(strength) * lobes.diffuse;
    unshadowedSum += arriving;
    shadowedSum += arriving * (1.0 - dot(lit, vec3(1.0 / 3.0)));
#else
    reflectedSum += mixLobes(s, shading, lobes) * strength * lit;
#endif
}

#ifdef LOCAL_LIGHTS
// What fades a lamp out towards the end of its range.
float rangeWindow(float distanceSquared, float inverseRangeSquared) {
    return clamp(1.0 - square(distanceSquared * inverseRangeSquared), 0.0, 1.0);
}

void addLocalLight(Surface s, Shading shading, int first) {
    // With traced shadows the colour's w is the light's number, and otherwise it names its first shadow view.
    vec4 place = tableEntry(lightTable, first), color = tableEntry(lightTable, first + 1);
    vec4 cone = tableEntry(lightTable, first + 2);
    LampShape shape = lampShapeAt(first);
    vec3 toCenter = place.xyz - vPosition;
    float rangeSquared = max(dot(toCenter, toCenter), 1e-12);
    vec3 toLight = toCenter * inversesqrt(rangeSquared);

    float outsideSquared = max(rangeSquared, square(shape.radius));
    float falloff = rangeWindow(rangeSquared, place.w) / outsideSquared;
    falloff *= square(clamp(dot(cone.xyz, toLight) + cone.w, 0.0, 1.0));
    Lobes lobes = lobesTowards(s, shading, toLight, shape.radius * inversesqrt(outsideSquared));
#ifdef RECTANGLE_LIGHTS
    if (shape.isRectangle) {
        Panel panel = panelAt(toCenter, shape);
        falloff = panelFacesPoint(panel) ? rangeWindow(squaredDistanceToPanel(panel), place.w) / panelArea(panel) : 0.0;
        if (falloff > 0.0) lobes = lobesOfPanel(s, shading, panel);
    }
#endif

    vec3 lit = vec3(1.0);
#if defined(TRACED_SHADOWS)
    if (falloff > 0.0) lit = tracedShadow(int(color.w));
#elif defined(LOCAL_SHADOWS)
    if (color.w != 0.0 && falloff > 0.0)
        lit = localShadow(s, shape, int(abs(color.w)), color.w < 0.0, toLight, sqrt(rangeSquared));
#endif
    addLight(s, shading, lobes, color.rgb * falloff, lit);
}

void addCellLights(Surface s, Shading shading) {
    ivec2 list = cellList(lightTable, sheafLights.cellCounts.xyz, sheafLights.cellDepthTerms);
    for (int i = 0; i < list.y; ++i) addLocalLight(s, shading, cellItem(lightTable, list, i));
}
#endif

vec3 directLight(Surface s, Shading shading) {
    reflectedSum = vec3(0.0);
    unshadowedSum = shadowedSum = 0.0;
#ifdef SUNS
    for (int sun = 0; sun < SUNS; ++sun) {
        vec4 direction = sheafLights.sunDirections[sun], color = sheafLights.sunColors[sun];
        vec3 lit = vec3(1.0);
#if defined(TRACED_SHADOWS)
        lit = tracedShadow(int(direction.w));
#elif defined(SHADOWED_SUNS)
        if (sun < SHADOWED_SUNS) lit = sunShadow(s, min(sun, SHADOWED_SUNS - 1));
#endif
        addLight(s, shading, lobesTowards(s, shading, direction.xyz, color.w), color.rgb, lit);
    }
#endif
#ifdef LOCAL_LIGHTS
    addCellLights(s, shading);
#endif
    return reflectedSum;
}

#include "sheaf/lighting/caught_shadows.glsl"
