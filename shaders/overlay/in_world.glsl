// What the scene does to a label that stands in it: surfaces hide it, planes cut it, and fog veils it.
#include "sheaf/fog.glsl"
#include "sheaf/screen/exposure.glsl"
#include "sheaf/tone_mapping.glsl"

// The depth has one sample to a texel, so its neighbours count too, or an edge in front of a label would be stairs.
// They add up to more than 1, so that no background shows between the two.
float shareInFront(vec2 texel, float depth, vec2 depthSteps, float slack) {
    const vec2 taps[5] = vec2[](vec2(0.0), vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0));
    float spread = max(1.0, 0.3 * depthTexelsInAPixel), share = 0.0;
    for (int i = 0; i < 5; ++i) {
        vec2 offset = taps[i] * spread;
        float own = depth + dot(depthSteps, offset) / depthTexelsInAPixel;
        if (own - slack <= linearDepth(storedDepthAt(ivec2(texel + offset)))) share += i == 0 ? 0.4 : 0.2;
    }
    return min(share, 1.0);
}

// `depthSteps` is how the label's depth changes in one pixel to the right and one up.
vec4 seenInWorld(vec4 color, float depth, vec2 depthSteps) {
    vec2 texel = gl_FragCoord.xy * depthTexelsInAPixel;
    // A surface that the label lies on does not hide it, wherever in the pixel that was sampled.
    float pixelMetres = frame.window.w / frame.size.y * depthTexelsInAPixel * mix(1.0, depth, frame.perspective);
    float slack = abs(depthSteps.x) + abs(depthSteps.y) + pixelMetres + 1e-5 * depth;
    if (depth + slack < linearDepth(1.0)) return vec4(0.0);

    vec3 position = frame.orientation * viewPosition(texel / frame.size, depth);
#ifdef SECTION_PLANES
    for (int i = 0; i < SECTION_PLANES; ++i)
        if (dot(frame.sectionPlanes[i], vec4(position, 1.0)) < -slack) return vec4(0.0);
#endif
#ifdef FOG
#ifdef LINEAR_OUTPUT
    vec3 haze = frame.fog.rgb * pictureExposure();
#else
    vec3 haze = sheafToneMap(frame.fog.rgb, pictureExposure());
#endif
    color.rgb = mix(haze * color.a, color.rgb, seenThroughFog(position));
#endif
    return color * shareInFront(texel, depth, depthSteps, slack);
}
