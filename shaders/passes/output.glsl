// What a surface stores in the picture. The driver's paths may define the two macros.
#include "sheaf/tone_mapping.glsl"
#include "sheaf/passes/layers.glsl"

#ifndef SHEAF_STORES_LIGHT
// It is a uniform, so that the first glass in a scene does not have every program compiled again.
#define SHEAF_STORES_LIGHT (sheafView.storesLight != 0.0)
#endif

// Premultiplied.
vec4 sheafStoredColor(vec3 light, float alpha) {
#ifdef SKIPS_TONE_MAPPING
    if (!SHEAF_STORES_LIGHT) return vec4(clamp(light, 0.0, 1.0), 1.0) * alpha;
    return sheafOutput(light / max(sheafView.exposure, 1e-6), alpha, 1.0, true) * (1.0 - sheafView.leavesHoles);
#else
    return sheafOutput(light, alpha, sheafView.exposure, SHEAF_STORES_LIGHT);
#endif
}

// Light that hides nothing. Its alpha is only what it needs in order to show where nothing else is drawn.
vec4 sheafStoredGlow(vec3 light) {
    vec3 stored = sheafStoredColor(light, 1.0).rgb, shown = stored * (SHEAF_STORES_LIGHT ? sheafView.exposure : 1.0);
    return vec4(stored, min(max(shown.r, max(shown.g, shown.b)), 1.0));
}

// `glow` is what a premultiplied colour has beyond its alpha.
vec4 sheafSurfaceOutput(vec3 light, float alpha, vec3 glow) {
#if defined(ALPHA_ONLY)
    vec4 stored = sheafAlphaOutput(alpha);
#elif defined(ALPHA_ADD)
    vec4 stored = sheafStoredGlow(light * alpha);
#elif defined(ALPHA_PREMULTIPLIED) && defined(ONLY_GLOW)
    vec4 stored = sheafStoredGlow(glow);
#elif defined(ALPHA_PREMULTIPLIED) && !defined(BLEND_LAYERS)
    vec4 stored = sheafStoredColor(light, alpha) + vec4(sheafStoredGlow(glow).rgb, 0.0);
#else
    vec4 stored = sheafStoredColor(light, alpha);
#endif
#ifdef BLEND_LAYERS
    stored *= sheafSeenShare();
#endif
#ifdef SHEAF_ENCODE
    stored.rgb = SHEAF_ENCODE(stored.rgb);
#endif
    return stored;
}
