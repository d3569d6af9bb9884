// The main pass: evaluates the effect's surface, and lights it.
#include "sheaf/passes/output.glsl"
#include "sheaf/passes/whole_lines.glsl"
#include "sheaf/game_effects/decals.glsl"
#ifdef FOG
#include "sheaf/fog.glsl"
#endif

#if defined(UNLIT) || defined(WITHOUT_LIGHT) || defined(ALPHA_ONLY) || !(defined(TRIANGLES) || defined(HAS_NORMAL))
#define NO_LIGHTING
#else
#include "sheaf/lighting/lights.glsl"
#include "sheaf/lighting/environment.glsl"
#endif

// The values are those of `Shading`.
#ifdef WITHOUT_LIGHT
uniform float batchNumber;

vec3 withoutLight(Surface s) {
    if (WITHOUT_LIGHT == 2) return pow(max(s.normal * 0.5 + 0.5, 0.0), vec3(2.2));
    if (WITHOUT_LIGHT == 3)
        return (0.45 + 0.42 * cos(2.4 * batchNumber + vec3(0.0, 2.1, 4.2))) * (0.4 + 0.6 * abs(dot(s.geometryNormal, s.toEye)));
    return s.baseColor.rgb;
}
#endif

layout(location = 0) out vec4 fragmentColor;

void main() {
    Surface s = evaluateSurface();
#ifdef TAKES_DECALS
    applyDecals(s);
#endif
    vec3 light = s.baseColor.rgb;
    float alpha = s.baseColor.a;

#if defined(SHADOW_CATCHER) && defined(NO_LIGHTING)
    alpha = 0.0;
#elif defined(SHADOW_CATCHER)
    alpha *= shadowedShare(s);
#elif defined(WITHOUT_LIGHT)
    light = withoutLight(s);
#elif !defined(NO_LIGHTING)
    Shading shading = prepareShading(s);
    light = s.emissive * (1.0 - shading.coatReflectance) + directLight(s, shading) + surroundingLight(s, shading);
#endif

#ifdef FOG
    float seen = seenThroughFog(vPosition);
    premultipliedGlow *= seen;
#ifdef ALPHA_ADD
    light *= seen;
#else
    light = mix(frame.fog.rgb, light, seen);
#endif
#endif
#if defined(ALPHA_ONLY) && defined(ALPHA_MASK)
    alpha = cutOutCoverage;
#endif
#if defined(WHOLE_LINES) && defined(WIDE_LINES)
    sheafKeepLineWhole(material.lineWidth);
#elif defined(WHOLE_LINES)
    sheafKeepLineWhole(1.0);
#endif
    fragmentColor = sheafSurfaceOutput(light, alpha, premultipliedGlow);
}
