// What the fragment shaders of marks and trails share.
#include "sheaf/game_effects/fragment_stage.glsl"
#include "sheaf/game_effects/ribbon_varyings.glsl"

uniform vec4 imagePlace;
uniform float softness;
uniform bool isAdditive;

// `across` runs from -1 to 1. Where a pixel spans much of that, it gets the mean.
float edgeFade(float across) {
    float fade = smoothstep(0.0, max(softness, 1e-6), 1.0 - abs(across));
    return softness > 0.0 ? mix(fade, 1.0 - softness / 2.0, smoothstep(0.25, 1.0, fwidth(across))) : 1.0;
}

// Call it before any discard.
vec4 ribbonColor() {
    float across = vAcross.x / max(vAcross.y, 1e-20);
    vec2 uv = vec2(vAlong, across * 0.5 + 0.5);
    mat2 steps = mat2(dFdx(uv), dFdy(uv));
    vec4 color = vColor;
    color.a *= edgeFade(across) * clamp(min(vLeft.x, vLeft.y), 0.0, 1.0);
    if (imagePlace.z > 0.0) color *= slantedAtlasColor(atlas, imagePlace, uv, steps, true);
    return color;
}
