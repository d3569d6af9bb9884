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

    // Most show one frame. A software driver would read the next in a branch too, but it leaves a loop early.
    vec4 color = vec4(0.0);
    int shown = 0;
    do {
        vec4 place = vec4(shown == 0 ? vCorners.xy : vCorners.zw, vFrame.xy);
        color += atlasTap(atlas, place, vUv, vFrame.w) * (shown == 0 ? 1.0 - vFrame.z : vFrame.z);
    } while (++shown < 2 && vFrame.z > 0.0);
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
