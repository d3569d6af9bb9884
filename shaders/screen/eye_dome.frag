// The factor for a point's colour: the more its neighbours in the picture stand in front of it, the darker.
#ifdef FOG
#include "sheaf/fog.glsl"
#endif

uniform float strength;
uniform float reach; // To the neighbours, in pixels.

// Metres along the view axis, or 0 where there is no point.
float pointDepthAt(vec2 pixel) {
    float stored = texelFetch(source, ivec2(clamp(pixel, vec2(0.0), frame.size - 0.5)), 0).r;
    return stored > 0.0 ? linearDepth(stored) : 0.0;
}

void main() {
    float neighbours[8], found = 0.0, sum = 0.0;
    for (int i = 0; i < 8; ++i) {
        float angle = float(i) * pi / 4.0;
        neighbours[i] = pointDepthAt(gl_FragCoord.xy + reach * vec2(cos(angle), sin(angle)));
        found += sign(neighbours[i]);
        sum += neighbours[i];
    }
    found = max(found, 1.0);
    // On a rim, the one sample whose depth is known may have missed the point that the others show.
    float depth = pointDepthAt(gl_FragCoord.xy);
    if (depth == 0.0) depth = sum / found;

    // Rises count as slopes, so the look is the same at any scale and distance.
    float metersToNeighbour = max(reach * frame.window.w / frame.size.y * mix(1.0, depth, frame.perspective), 1e-20);
    float hidden = 0.0;
    for (int i = 0; i < 8; ++i)
        hidden += sign(neighbours[i]) * log(1.0 + clamp((depth - neighbours[i]) / metersToNeighbour, 0.0, 30.0)) / found;
#ifdef FOG
    hidden *= seenThroughFog(frame.orientation * viewPosition(vUv, depth));
#endif
    fragmentColor = vec4(vec3(exp(-1.6 * strength * hidden)), 1.0);
}
