// From the high-range picture to the screen's range, over the background, which is not light and stays as it is.
#include "sheaf/tone_mapping.glsl"

uniform vec4 background;
uniform sampler2D bloom;
uniform float bloomStrength;

void main() {
    vec4 scene = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    float alpha = clamp(scene.a, 0.0, 1.0);
    vec3 light = scene.rgb / max(alpha, 1e-6);
    vec4 behind = background;
#ifdef BLOOM
    vec3 glow = textureLod(bloom, vUv, 0.0).rgb;
    light = mix(light, glow, bloomStrength);
    vec3 halo = sheafToneMap(glow * bloomStrength);
    behind = vec4(halo, largest(halo)) + behind * (1.0 - largest(halo));
#endif
    fragmentColor = vec4(sheafToneMap(light), 1.0) * alpha + behind * (1.0 - alpha);
}
