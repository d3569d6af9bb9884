// Tells a change in the scene from what jitter does to the samples of a pixel.
#include "sheaf/temporal/samples.glsl"

uniform sampler2D lastMemory;
// Whether nothing in the frame has changed.
uniform bool isStill;

// What a pixel has learnt about its samples.
struct Memory {
    float frames; // That its history stands for.
    // The contrast of detail that only some frames sample. The history may lie this far outside a frame's colours.
    float detail;
    float drift; // The recent mean of how much brighter the frames were than the history.
    float noise; // How much that scatters.
};

const float frameScale = 64.0, jitterFrames = 16.0;

// Each value is stored from 0 to 1, for devices that draw only into bytes.
vec4 packMemory(Memory memory) {
    return vec4(memory.frames / frameScale, memory.detail, memory.drift + 128.0 / 255.0, memory.noise);
}

Memory recall(vec2 uv, Patch before) {
#ifdef HAS_MEMORY
    vec4 stored = textureLod(lastMemory, uv, 0.0);
    return Memory(stored.x * frameScale, stored.y, stored.z - 128.0 / 255.0, stored.w);
#else
    // The history is a finished still, all of whose detail is real.
    float contrast = contrastOf(before);
    return Memory(2.0 * jitterFrames, contrast, 0.0, 0.25 * contrast);
#endif
}

// The most detail in a pixel or those beside it, whose samples count in its blurred colour too.
float detailAround(vec2 uv, Memory memory) {
    float detail = memory.detail;
#ifdef HAS_MEMORY
    for (int i = 1; i < 9; i += 2)
        detail = max(detail, 0.8 * textureLod(lastMemory, uv + (vec2(i % 3, i / 3) - 1.0) / frame.size, 0.0).y);
#endif
    return detail;
}

// The detail that is as sharp as anything around it. The rest is texture, which every frame samples well enough.
float fleetingDetail(Patch now, float detail) {
    return detail * smoothstep(0.4, 0.9, detail / max(contrastOf(now), 1e-6));
}

float brightnessOf(vec4 color) { return dot(color, vec4(0.3, 0.5, 0.2, 0.1)); }

// From 0 to 1: how sure it is that the light has changed, and not just the place of the samples. Jitter makes the frames
// differ from the history now one way and now the other, but a change makes them differ in one way, or by a lot.
float detectChange(Patch now, Patch before, float detail, inout Memory memory) {
    vec4 difference = now.blurred - before.blurred;
    float brighter = brightnessOf(difference);
    float contrast = max(contrastOf(now), detail), fleeting = fleetingDetail(now, detail);
    float unseen = 0.002 + 0.01 * largest(max(now.blurred.rgb, before.blurred.rgb)) + (isStill ? 0.25 * contrast : 0.0);

    // The noise is that of the brightness. In a strong colour, one channel has more.
    float channelNoise = memory.noise * max(contrastOf(now) / (brightnessOf(now.most - now.least) + 1e-6), 1.0);
    float expected = unseen + 0.6 * fleeting + 0.1 * contrast + 3.0 * channelNoise;
    float sudden = smoothstep(1.0, 2.0, largest(abs(difference)) / expected);
    // Jitter can do no more than the contrast allows.
    float scatter = min(abs(brighter - memory.drift), 0.5 * contrast);
    memory.noise = sqrt(mix(square(memory.noise), square(scatter), 1.0 / 16.0));
    memory.drift = mix(memory.drift, brighter, 0.25);
    float expectedDrift = 0.5 * unseen + 0.1 * fleeting + 0.02 * contrast + 0.6 * memory.noise;
    float steady = smoothstep(1.0, 3.0, abs(memory.drift) / expectedDrift);
    return max(sudden, steady);
}
