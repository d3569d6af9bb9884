// Blends this frame's sample into the pixel's history, and drops the history where it no longer fits.
#include "sheaf/temporal/memory.glsl"

// From sheaf/temporal/follow.frag.
uniform sampler2D verdicts;
uniform highp usampler2D followedMotion;
// The most frames that a history may stand for.
uniform float mostFrames;
// Whether all has been still for so long that the picture is finished.
uniform bool isSettled;

layout(location = 1) out vec4 keptColor;
layout(location = 2) out vec4 keptMemory;
#ifdef EXCESS_LIGHT
uniform sampler2D lastExcess;
layout(location = 3) out vec4 excess;
#endif

// Between pixels, each frame blurs the history a little, so it must be younger.
float blurOf(vec2 motion) { return min(dot(fract(motion), 1.0 - fract(motion)), 0.17); }

// Brings `history` into line with this frame, and returns this frame's share of the pixel.
float judgeHistory(Patch now, float ridge, vec2 motion, float leastShare, inout Patch history, out Memory memory) {
    vec2 uv = (gl_FragCoord.xy - motion) / frame.size;
    memory = recall(uv, history);
    memory.detail = max(memory.detail * (isStill ? 1.0 : 0.96), ridge);
    float nearbyDetail = detailAround(uv, memory);
    float doubt = max(detectChange(now, history, nearbyDetail, memory), leastShare);
    memory.detail = mix(memory.detail, ridge, doubt);

    // In motion, the neighbours' detail would let a line leave a trail.
    float slack = fleetingDetail(now, motion == vec2(0.0) ? nearbyDetail : memory.detail) * square(1.0 - doubt);
    vec4 fitted = clamp(history.center, now.least - slack, now.most + slack);
    // A history that had to be moved far is not worth much.
    float misfit = min(largest(abs(fitted - history.center)) / (contrastOf(now) + 0.05), 0.5);
    history.center = fitted;

    float share = max(max(1.0 / min(memory.frames + 1.0, mostFrames), blurOf(motion)), max(doubt, misfit));
    if (isSettled && share <= 1.0 / jitterFrames) return 0.0;
    memory.frames = 1.0 / share;
    if (share > 0.5) memory.drift *= 1.0 - share;
    return share;
}

// Some devices round half floats down, which would darken a long history.
vec4 roundedToHalf(vec4 value) { return uintBitsToFloat((floatBitsToUint(value) + 0x1000u) & 0xffffe000u); }

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 sampled = texelFetch(source, pixel, 0), verdict = texelFetch(verdicts, pixel, 0), unjittered;
    vec2 motion = uintBitsToFloat(texelFetch(followedMotion, pixel, 0).xy);
    float ridge, share = 1.0;
    Patch now = currentPatch(pixel, ridge, unjittered), history = now;
    Memory memory = Memory(1.0, ridge, 0.0, 0.0);
#ifdef HAS_HISTORY
    history = historyPatch(gl_FragCoord.xy - motion);
    share = judgeHistory(now, ridge, motion, verdict.r, history, memory);
#endif

    // With too little history to average the jitter, the pixel would tremble, unless its history has the same colour.
    bool isConfirmed = share < 1.0 && largest(abs(now.center - history.center)) < 0.001;
    vec4 fresh = isConfirmed ? now.center : mix(now.center, unjittered, smoothstep(0.2, 0.7, share));
    vec4 light = toLight(mix(history.center, fresh, share), sampled, max(now.brightest, history.brightest));
    // One value that is no number would spread, and stay for good.
    if (verdict.g > 0.0 || any(isnan(light)) || any(isnan(packMemory(memory)))) {
        light = sampled;
        memory = Memory(1.0, 0.0, 0.0, 0.0);
    }
    keptColor = fragmentColor = roundedToHalf(light);
    keptMemory = roundedToHalf(packMemory(memory));

#ifdef EXCESS_LIGHT
    // Bloom gets the light that averaging shown colours has lost.
    vec3 lost = sampled.rgb - light.rgb;
#ifdef HAS_LAST_EXCESS
    if (share < 1.0) lost = mix(textureLod(lastExcess, (gl_FragCoord.xy - motion) / frame.size, 0.0).rgb, lost, share);
#endif
    excess = roundedToHalf(vec4(max(lost, 0.0), largest(light.rgb)));
#endif
}
