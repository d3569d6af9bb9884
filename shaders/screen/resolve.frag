// One value of premultiplied light for a pixel's samples, which tone mapping will show as the average of theirs.
#include "sheaf/screen/exposure.glsl"
#include "sheaf/screen/inverse_tone_curve.glsl"

#ifdef EXCESS_LIGHT
layout(location = 1) out vec4 excess;
#endif

float exposure;

vec3 straight(vec4 value) { return value.rgb / max(value.a, 1e-6); }

// Near white the curve is too flat to tell the light, but that lies between the least and the most in the pixel.
vec3 lightThatShows(vec3 shown, vec3 least, float most) {
    return min(max(inverseToneCurve(shown) / max(exposure, 1e-6), least), most);
}

#ifdef SAMPLES
uniform sampler2DMS colorTexture;

vec4 resolve(ivec2 pixel, out vec4 average) {
    vec4 samples[SAMPLES];
    average = vec4(0.0);
    for (int i = 0; i < SAMPLES; ++i) {
        samples[i] = texelFetch(colorTexture, pixel, i);
        average += samples[i] / float(SAMPLES);
    }
    // Most pixels have one surface, and keep its light exactly.
    if (average == samples[0]) return average;

    vec3 shown = vec3(0.0), least = vec3(1e9);
    float most = 0.0;
    for (int i = 0; i < SAMPLES; ++i) {
        vec3 light = straight(samples[i]);
        shown += sheafToneMap(light, exposure) * samples[i].a / float(SAMPLES);
        if (samples[i].a > 0.0) least = min(least, light);
        most = max(most, largest(light));
    }
    return vec4(lightThatShows(shown / max(average.a, 1e-6), least, most), 1.0) * average.a;
}
#else
// `source` has the average of the samples, and this has their average once each was clipped at white.
uniform sampler2D clipped;

// The pixel is taken to hold one surface that is brighter than white, and the dimmest of its neighbours.
vec4 resolve(ivec2 pixel, out vec4 average) {
    average = texelFetch(source, pixel, 0);
    float white = 1.0 / max(exposure, 1e-4);
    vec3 light = straight(average), dimmed = straight(texelFetch(clipped, pixel, 0));
    // Clipping first loses more than clipping afterwards only where some samples are above white and some below.
    float loss = largest(min(light, white) - dimmed) / white;
    if (loss <= 0.004) return average;

    vec3 dim = dimmed;
    for (int i = 0; i < 4; ++i) {
        ivec2 beside = pixel + (i < 2 ? ivec2(2 * i - 1, 0) : ivec2(0, 2 * i - 5));
        vec4 other = texelFetch(clipped, clamp(beside, ivec2(0), textureSize(clipped, 0) - 1), 0);
        if (other.a > 0.0 && dot(straight(other) - dim, light) < 0.0) dim = straight(other);
    }
    // The brightest channel tells how much of the pixel the bright surface covers.
    vec3 channel = step(largest(light), light);
    float share = clamp(dot(dimmed - dim, channel) / max(dot(white - dim, channel), 1e-6), 1e-3, 1.0);
    vec3 bright = max(dim + (light - dim) / share, 0.0);
    vec3 shown = mix(sheafToneMap(dim, exposure), sheafToneMap(bright, exposure), share);
    vec3 smoothed = lightThatShows(shown, min(dim, bright), largest(light));
    return vec4(mix(light, smoothed, smoothstep(0.004, 0.06, loss)), 1.0) * average.a;
}
#endif

void main() {
    exposure = pictureExposure();
    vec4 average;
    fragmentColor = resolve(ivec2(gl_FragCoord.xy), average);
#ifdef EXCESS_LIGHT
    excess = vec4(max(average.rgb - fragmentColor.rgb, 0.0), largest(fragmentColor.rgb));
#endif
}
