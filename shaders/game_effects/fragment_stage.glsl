// What the fragment shaders of particles and ribbons share.
#define FRAGMENT_STAGE
#include "sheaf/game_effects/common.glsl"
#include "sheaf/driver_reads.glsl"
#include "sheaf/surface.glsl"

in vec3 vSurroundings;
uniform sampler2D atlas, sheafPaneDepth;
uniform bool hasPanes, drawsBehindPanes; // See `PaneSide`.
layout(location = 0) out vec4 fragmentColor;

// The code for surfaces lights and fogs `vPosition`. Here each shader chooses that point.
vec3 interpolatedPosition() { return vPosition; }
vec3 shadedPoint;
#define vPosition shadedPoint

#include "sheaf/evaluate_surface.glsl"
#include "sheaf/fog.glsl"
#include "sheaf/game_effects/atlas.glsl"
#include "sheaf/tone_mapping.glsl"

// Does nothing where the device's own depth is good enough.
void storeDepth(float depth) {
#ifdef OWN_DEPTH
    // The inverse of `linearDepth`.
    vec4 terms = frame.depthTerms;
    gl_FragDepth = (terms.y - depth * terms.w) / (depth * terms.z - terms.x);
#endif
}

void discardIfCutAway(vec3 position) {
    if (hasPanes) {
        float pane = texelFetch(sheafPaneDepth, ivec2(gl_FragCoord.xy), 0).r;
        bool isBehind = pane > 0.0 && linearDepth(pane) < depthOf(position);
        if (isBehind != drawsBehindPanes) discard;
    }
#ifdef OWN_DEPTH
    if (frame.perspective == 0.0 && depthOf(position) < linearDepth(1.0)) discard;
#endif
#ifdef SECTION_PLANES
    for (int i = 0; i < SECTION_PLANES; ++i)
        if (dot(frame.sectionPlanes[i], vec4(position, 1.0)) < 0.0) discard;
#endif
}

// Fogs the light, and premultiplies it.
void storeLight(vec3 light, float alpha, bool isAdditive) {
#ifdef FOG
    // What hides nothing must not add the fog a second time.
    light = mix(isAdditive ? vec3(0.0) : frame.fog.rgb, light, seenThroughFog(shadedPoint));
#endif
    alpha = clamp(alpha, 0.0, 1.0);
    bool storesLight = sheafView.storesLight != 0.0;
    fragmentColor = sheafOutput(isAdditive ? light * alpha : light, isAdditive ? 1.0 : alpha, sheafView.exposure, storesLight);
    float brightness = min(largest(fragmentColor.rgb) * (storesLight ? sheafView.exposure : 1.0), 1.0);
    if (isAdditive) fragmentColor.a = drawsGlowAlpha ? brightness : 0.0;
}
