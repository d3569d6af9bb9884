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

vec4 overBackground(vec4 scene) {
    float alpha = clamp(scene.a, 0.0, 1.0);
    vec3 light = scene.rgb / max(alpha, 1e-6);
    vec4 behind = background;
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

void main() {
    exposure = pictureExposure();
    fragmentColor = vec4(0.0);
    for (int i = 0; i < SAMPLES; ++i)
        fragmentColor += overBackground(texelFetch(colorTexture, ivec2(gl_FragCoord.xy), i)) / float(SAMPLES);
}
#else
uniform sampler2D colorTexture;

void main() {
    exposure = pictureExposure();
    fragmentColor = overBackground(texelFetch(colorTexture, ivec2(gl_FragCoord.xy), 0));
}
#endif
