// The main pass: evaluates the effect's surface, and lights it.
#include "sheaf/evaluate_surface.glsl"
#include "sheaf/tone_mapping.glsl"

#if defined(UNLIT) || defined(FORCE_UNLIT) || !(defined(TRIANGLES) || defined(HAS_NORMAL))
#define NO_LIGHTING
#else
#include "sheaf/lighting/lights.glsl"
#include "sheaf/lighting/environment.glsl"
#endif

#ifdef FOG
uniform vec4 fogColorAndDensity;
#endif

layout(location = 0) out vec4 fragmentColor;

void main() {
    Surface s = evaluateSurface();
    vec3 light = s.baseColor.rgb;
    float alpha = s.baseColor.a;

#if defined(SHADOW_CATCHER) && defined(NO_LIGHTING)
    alpha = 0.0;
#elif defined(SHADOW_CATCHER)
    alpha *= shadowedShare(s);
#elif !defined(NO_LIGHTING)
    Shading shading = prepareShading(s);
    light = s.emissive * (1.0 - shading.coatReflectance) + directLight(s, shading) + surroundingLight(s, shading);
#endif

#ifdef FOG
    light = mix(fogColorAndDensity.rgb, light, exp(-fogColorAndDensity.a * length(vPosition)));
#endif
    fragmentColor = sheafOutput(light, alpha);
}
