// From the high-range picture to the screen's range, over the background, which is not light and stays as it is.
#include "sheaf/screen/exposure.glsl"
#include "sheaf/tone_mapping.glsl"

uniform vec4 background;
uniform sampler2D sheafBloom;
uniform float bloomStrength;
float exposure;

#ifdef LINEAR_OUTPUT
vec3 shown(vec3 light) { return min(light * exposure, 60000.0); }
#else
vec3 shown(vec3 light) { return sheafToneMap(light, exposure); }
#endif

vec4 overBackground(vec4 scene, vec4 behind) {
    float alpha = clamp(scene.a, 0.0, 1.0);
    vec3 light = scene.rgb / max(alpha, 1e-6);
#ifdef BLOOM
    vec3 glow = textureLod(sheafBloom, vUv, 0.0).rgb;
    light = mix(light, glow, bloomStrength);
    vec3 halo = shown(glow * bloomStrength);
    float cover = min(largest(halo), 1.0);
    behind = vec4(halo, cover) + behind * (1.0 - cover);
#endif
    return vec4(shown(light), 1.0) * alpha + behind * (1.0 - alpha);
}

#ifdef SAMPLES
uniform sampler2DMS colorTexture;
#else
#define SAMPLES 1
uniform sampler2D colorTexture;
#endif
uniform sampler2D sheafExactBelow, sheafExactAbove;

void main() {
    exposure = pictureExposure();
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    // A texture with one sample takes the last argument for its level.
    vec4 samples[SAMPLES];
    float open = 0.0;
    for (int i = 0; i < SAMPLES; ++i) {
        samples[i] = texelFetch(colorTexture, pixel, i);
        open += (1.0 - clamp(samples[i].a, 0.0, 1.0)) / float(SAMPLES);
    }

    vec4 behind = background;
#ifdef EXACT_BELOW
    // The holes are theirs, as far as they cover the pixel, and the rest is the background's.
    vec4 below = texelFetch(sheafExactBelow, pixel, 0);
    behind = mix(behind, below / max(below.a, 1e-6), min(below.a / max(open, 1e-6), 1.0));
#endif
    fragmentColor = vec4(0.0);
    for (int i = 0; i < SAMPLES; ++i) fragmentColor += overBackground(samples[i], behind) / float(SAMPLES);
#ifdef EXACT_ABOVE
    vec4 above = texelFetch(sheafExactAbove, pixel, 0);
    fragmentColor = above + fragmentColor * (1.0 - above.a);
#endif
}
