// Finds where each pixel was in the last frame, and whether the same surface was seen there.
#include "sheaf/temporal/tracks.glsl"

// The first output has the least share that this frame must get of the pixel's colour, and whether the application's
// drawing is seen there, which has no motion to follow and no jitter to average.
layout(location = 1) out uvec4 keptTrack;
layout(location = 2) out uvec2 followedMotion;

// High where something has slid off the surface, whose colour the history still holds.
float shareForUncovering(Track track, vec2 place) {
    vec3 byCamera = cameraMotion(place, track.depth);
    Track before = lastTrackAt(place - track.ownMotion - byCamera.xy);
    float depthRatio = before.depth / byCamera.z;
    // Nothing farther can have hidden it: the last frame's samples just missed it.
    if (depthRatio > 1.01) return 0.0;
    before.depth = track.depth * depthRatio;
    float slip = distance(motionOf(before, place), track.ownMotion + byCamera.xy);
    // At the same depth, it is most likely the surface itself, which has changed its speed.
    return smoothstep(0.3, 1.0, slip) * (depthRatio < 0.99 ? 1.0 : 0.3);
}

#ifdef SEE_THROUGH
uniform sampler2D seeThroughDepth, lastColor;
uniform highp usampler2D seeThroughMotion;
uniform bool showsSky;

// How unlike this frame the history is, where `motion` leads.
float mismatch(vec2 place, vec2 motion) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 9; ++i) {
        vec2 beside = place + vec2(i % 3, i / 3) - 1.0;
        vec4 now = readSource(beside / frame.size), before = textureLod(lastColor, (beside - motion) / frame.size, 0.0);
        sum += abs(now - before) / (now + before + 0.1);
    }
    return dot(sum, vec4(1.0));
}

// Glass and what lies behind it move apart, and the history can follow only one: that which it matches better.
void followSeeThrough(ivec2 pixel, inout Track track, inout vec2 motion, inout float leastShare) {
    ivec2 nearest = nearestAround(seeThroughDepth, pixel);
    float stored = texelFetch(seeThroughDepth, nearest, 0).r;
    if (stored <= texelFetch(prepassDepth, nearest, 0).r) return;

    vec2 place = vec2(pixel) + 0.5, inFront = uintBitsToFloat(texelFetch(seeThroughMotion, nearest, 0).xy);
    float slip = distance(inFront, motion), depth = linearDepth(stored);
    bool isAlone = track.depth >= farAway && !showsSky;
    if (slip < 0.01 && track.depth < farAway) return;
    if (isAlone || (slip >= 0.01 && mismatch(place, inFront) < mismatch(place, motion))) motion = inFront;
    leastShare = isAlone ? 0.0 : min(0.3 * slip, 0.5);
    track = Track(inFront - cameraMotion(place, depth).xy, depth, 0.0);
}
#endif

#ifdef HOST_DEPTH
uniform sampler2D sheafHostDepth;

bool isHiddenByHost(ivec2 pixel, float depth) {
    float stored = texelFetch(sheafHostDepth, pixel, 0).r;
    return stored > 0.0 && linearDepth(stored) < depth;
}
#endif

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 place = gl_FragCoord.xy;
    Track track = withMissedSurface(seenTrack(pixel), place);
    vec2 motion = motionOf(track, place);
    float leastShare = shareForUncovering(track, place);
#ifdef SEE_THROUGH
    followSeeThrough(pixel, track, motion, leastShare);
#endif
    vec2 before = place - motion;
    if (before != clamp(before, vec2(0.0), frame.size)) leastShare = 1.0;

    fragmentColor = vec4(leastShare, 0.0, 0.0, 0.0);
#ifdef HOST_DEPTH
    if (isHiddenByHost(pixel, track.depth)) fragmentColor = vec4(1.0);
#endif
    keptTrack = packTrack(track);
    // Rounding errors would blur a picture that rests.
    followedMotion = floatBitsToUint(length(motion) < 0.003 ? vec2(0.0) : motion);
}
