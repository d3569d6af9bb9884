// Lights smoke, which has no surface and looks the same from every side. It is the code for surfaces, with other lobes.
#include "sheaf/lighting/brdf.glsl"
#include "sheaf/lighting/light_block.glsl"
#include "sheaf/lighting/rectangles.glsl"
#if defined(SHADOWED_SUNS) || defined(LOCAL_SHADOWS)
#include "sheaf/lighting/shadow_atlas.glsl"
#endif
// Many layers of smoke cover a pixel, so each takes the cheap shadow. Together they blur it.
#undef PENUMBRAS
#undef SOFT_SHADOWS

// As in `evenSurroundings`.
vec3 litBulge;

// A half is the mean cosine over the lit side of a ball.
Lobes evenLobes(vec3 toLight, float amount) {
    return Lobes(0.5 * amount * (1.0 + dot(litBulge, toLight)), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
}
#define lobesTowards(s, shading, toLight, sine) evenLobes(toLight, 1.0)

#ifdef RECTANGLE_LIGHTS
// By the solid angle that it fills, which is at most a hemisphere.
Lobes evenLobesOfPanel(Panel panel) {
    vec3 toLight = safeNormalize(panel.center);
    float seenArea = 4.0 * dot(cross(panel.halfWidth, panel.halfHeight), toLight);
    return evenLobes(toLight, seenArea / (dot(panel.center, panel.center) + panelArea(panel) / (2.0 * pi)));
}
#define lobesOfPanel(s, shading, panel) evenLobesOfPanel(panel)
#endif

#include "sheaf/lighting/lights.glsl"

// What white smoke at `shadedPoint` sends to the eye.
vec3 evenLight(vec3 bulge) {
    litBulge = bulge;
    Surface s = defaultSurface();
    // Shadows are looked up a little way along this, which must not follow the camera.
    s.geometryNormal = vec3(0.0, 1.0, 0.0);
    Shading shading = prepareShading(s);
    shading.dielectricF0 = vec3(0.0);
    shading.dielectricF90 = 0.0;
    return directLight(s, shading) + vSurroundings;
}
