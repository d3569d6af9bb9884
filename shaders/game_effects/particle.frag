// Shades one particle, and fades it where it meets the scene.
#include "sheaf/game_effects/fragment_stage.glsl"
#include "sheaf/game_effects/particle_varyings.glsl"
#ifdef LIT
#include "sheaf/game_effects/even_light.glsl"
#endif

uniform sampler2D sheafSolidDepth;

vec4 spriteColor() {
    vec2 fromCenter = vUv * 2.0 - 1.0;
    if (vFrame.x == 0.0) return vec4(vec3(1.0), pow(max(1.0 - dot(fromCenter, fromCenter), 0.0), 3.0));
    vec4 color = atlasTap(atlas, vec4(vCorners.xy, vFrame.xy), vUv, vFrame.w);
    if (vFrame.z > 0.0) color = mix(color, atlasTap(atlas, vec4(vCorners.zw, vFrame.xy), vUv, vFrame.w), vFrame.z);
    return withStraightAlpha(color);
}

float softFade(float depth) {
    if (vLook.z <= 0.0) return 1.0;
    float stored = texelFetch(sheafSolidDepth, ivec2(gl_FragCoord.xy), 0).r;
    // This is one sample of the pixel. If that is well in front, the others may be far behind, and the depth test
    // sorts them out. So a gap counts either way, and smoke leaves no halo around a car.
    return stored > 0.0 ? smoothstep(0.0, vLook.z, abs(linearDepth(stored) - depth)) : 1.0;
}

void main() {
    shadedPoint = interpolatedPosition();
    float depth = depthOf(shadedPoint);
    storeDepth(depth);
    discardIfCutAway(shadedPoint);
    vec4 color = vColor * spriteColor();
    color.a *= softFade(depth);
    if (color.a <= 0.0) discard;
#ifdef LIT
    if (vLook.x != 0.0) color.rgb *= evenLight(vBulge);
#endif
    storeLight(color.rgb, color.a, vLook.y != 0.0);
}
