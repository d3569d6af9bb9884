// Reads this frame and the history as the screen will show them. Averaged as light, one bright sample in sixteen would
// make a pixel white.
#include "sheaf/screen/exposure.glsl"
#include "sheaf/screen/inverse_tone_curve.glsl"

uniform sampler2D lastColor;
uniform vec2 jitter;

float largest(vec4 v) { return max(largest(v.rgb), v.a); }

#ifdef TONE_MAPPED_LATER
vec3 straight(vec4 value) { return value.rgb / max(value.a, 1e-6); }
vec4 toShown(vec4 light) { return vec4(sheafToneMap(straight(light), pictureExposure()), 1.0) * clamp(light.a, 0.0, 1.0); }

// White tells nothing of its light, which is then that of this frame's `sampled`.
vec4 toLight(vec4 shown, vec4 sampled, float brightest) {
    if (largest(abs(shown - toShown(sampled))) < 1e-6) return sampled;
    vec3 color = min(straight(shown), 1.0);
    vec3 light = clamp(inverseToneCurve(color) / max(pictureExposure(), 1e-6), 0.0, brightest);
    return vec4(max(light, straight(sampled) * step(0.99999, color)), 1.0) * shown.a;
}
#else
vec3 straight(vec4 value) { return value.rgb; }
vec4 toShown(vec4 light) { return vec4(light.rgb * pictureExposure(), light.a); }
vec4 toLight(vec4 shown, vec4 sampled, float brightest) { return vec4(shown.rgb / max(pictureExposure(), 1e-6), shown.a); }
#endif

// The picture is mirrored at its edges, so that a sliver along one stands out as a line does.
vec4 texelOf(sampler2D picture, ivec2 pixel) {
    ivec2 last = ivec2(frame.size) - 1;
    return texelFetch(picture, max(last - abs(last - abs(pixel)), 0), 0);
}

// The quadratic B-spline, whose average hardly depends on where the samples lie.
vec4 smoothWeights(vec4 distances) {
    vec4 outer = max(1.5 - abs(distances), 0.0), inner = max(0.5 - abs(distances), 0.0);
    return 0.5 * outer * outer - 1.5 * inner * inner;
}

// Catmull and Rom's spline from `b` to `c`. Its slopes are held to what stays between `least` and `most`: to cut the
// overshoot off afterwards would make a thin line wider and brighter in every frame.
vec4 catmullRom(vec4 a, vec4 b, vec4 c, vec4 d, float t, vec4 least, vec4 most) {
    vec4 roomAtB = 3.0 * max(min(b - least, most - b), 0.0), roomAtC = 3.0 * max(min(c - least, most - c), 0.0);
    vec4 slopeAtB = clamp(0.5 * (c - a), -roomAtB, roomAtB), slopeAtC = clamp(0.5 * (d - b), -roomAtC, roomAtC);
    return mix(b, c, t) + t * (1.0 - t) * mix(slopeAtB - (c - b), (c - b) - slopeAtC, t);
}

// A pixel and those around it.
struct Patch {
    vec4 center;
    vec4 blurred;
    vec4 least, most;
    float brightest; // As light.
};

float contrastOf(Patch around) { return largest(around.most - around.least); }

// `ridge` is how far the middle sample stands out from those on both sides, as a line or highlight does. `unjittered`
// is the colour between the samples, at the pixel's centre.
Patch currentPatch(ivec2 pixel, out float ridge, out vec4 unjittered) {
    const vec4 taps = vec4(-1.0, 0.0, 1.0, 2.0);
    vec4 across = smoothWeights(taps - jitter.x), upright = smoothWeights(taps - jitter.y);
    vec4 nearAcross = max(1.0 - abs(taps - jitter.x), 0.0), nearUpright = max(1.0 - abs(taps - jitter.y), 0.0);
    vec4 shown[9];
    unjittered = vec4(0.0);
    Patch now = Patch(vec4(0.0), vec4(0.0), vec4(1e9), vec4(-1e9), 0.0);
    for (int i = 0; i < 9; ++i) {
        vec4 light = texelOf(source, pixel + ivec2(i % 3, i / 3) - 1);
        shown[i] = toShown(light);
        now.blurred += shown[i] * across[i % 3] * upright[i / 3];
        unjittered += shown[i] * nearAcross[i % 3] * nearUpright[i / 3];
        now.least = min(now.least, shown[i]);
        now.most = max(now.most, shown[i]);
        now.brightest = max(now.brightest, largest(straight(light)));
    }
    now.center = shown[4];
    vec4 below = min(max(shown[3], shown[5]), max(shown[1], shown[7]));
    vec4 above = max(min(shown[3], shown[5]), min(shown[1], shown[7]));
    ridge = max(largest(max(now.center - below, above - now.center)), 0.0);
    return now;
}

// Its centre is interpolated by a spline, since a linear filter would blur it more in every frame.
Patch historyPatch(vec2 place) {
    const vec4 taps = vec4(-1.0, 0.0, 1.0, 2.0);
    vec2 corner = floor(place - 0.5), t = place - 0.5 - corner;
    vec4 across = smoothWeights(taps - t.x), upright = smoothWeights(taps - t.y);
    vec4 shown[16];
    Patch before = Patch(vec4(0.0), vec4(0.0), vec4(1e9), vec4(-1e9), 0.0);
    for (int i = 0; i < 16; ++i) {
        vec4 light = texelOf(lastColor, ivec2(corner) + ivec2(i % 4, i / 4) - 1);
        shown[i] = toShown(light);
        before.blurred += shown[i] * across[i % 4] * upright[i / 4];
        before.least = min(before.least, shown[i]);
        before.most = max(before.most, shown[i]);
        before.brightest = max(before.brightest, largest(straight(light)));
    }
    vec4 rows[4];
    for (int i = 0; i < 4; ++i)
        rows[i] = catmullRom(shown[4 * i], shown[4 * i + 1], shown[4 * i + 2], shown[4 * i + 3], t.x, before.least, before.most);
    before.center = catmullRom(rows[0], rows[1], rows[2], rows[3], t.y, before.least, before.most);
    return before;
}
