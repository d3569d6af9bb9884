// What a surface stores in the picture. The driver's paths may define the two macros.
#include "sheaf/tone_mapping.glsl"

#ifndef SHEAF_STORES_LIGHT
// It is a uniform, so that the first glass in a scene does not have every program compiled again.
#define SHEAF_STORES_LIGHT (sheafView.storesLight != 0.0)
#endif

vec4 sheafSurfaceOutput(vec3 light, float alpha) {
    vec4 stored = sheafOutput(light, alpha, sheafView.exposure, SHEAF_STORES_LIGHT);
#ifdef SHEAF_ENCODE
    stored.rgb = SHEAF_ENCODE(stored.rgb);
#endif
    return stored;
}
