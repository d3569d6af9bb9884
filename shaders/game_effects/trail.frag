// Shades a ribbon as smoke.
#include "sheaf/game_effects/ribbon_color.glsl"
#ifdef LIT
#include "sheaf/game_effects/even_light.glsl"
#endif

void main() {
    shadedPoint = vInside;
    vec4 color = ribbonColor();
    storeDepth(depthOf(shadedPoint));
    discardIfCutAway(shadedPoint);
#ifdef LIT
    color.rgb *= evenLight(vec3(0.0));
#endif
    storeLight(color.rgb, color.a, isAdditive);
}
