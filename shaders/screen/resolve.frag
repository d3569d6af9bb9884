// One value of premultiplied light for a pixel's samples, which tone mapping will show as the average of theirs.
#ifdef EXCESS_LIGHT
layout(location = 1) out vec4 excess;
#endif

#ifdef SAMPLES
#include "sheaf/screen/inverse_tone_curve.glsl"

uniform sampler2DMS colorTexture;

vec4 resolve(ivec2 pixel, out vec4 average) {
    vec4 first = texelFetch(colorTexture, pixel, 0);
    vec3 shown = vec3(0.0), dimmest = vec3(1e9);
    float brightest = 0.0;
    average = vec4(0.0);
    for (int i = 0; i < SAMPLES; ++i) {
        vec4 value = texelFetch(colorTexture, pixel, i);
        vec3 light = value.rgb / max(value.a, 1e-6);
        average += value / float(SAMPLES);
        shown += sheafToneMap(light, frame.exposure) * value.a / float(SAMPLES);
        if (value.a > 0.0) dimmest = min(dimmest, light);
        brightest = max(brightest, largest(light));
    }
    // Most pixels have one surface, and keep its light exactly.
    if (average == first) return average;
    // Near white the curve is too flat to tell, but the light lies between that of the samples.
    vec3 light = inverseToneCurve(shown / max(average.a, 1e-6)) / max(frame.exposure, 1e-6);
    return vec4(min(max(light, dimmest), brightest) * average.a, average.a);
}
#else
// The average of the samples is in `source`, and here is that of the samples once each was clipped at white.
uniform sampler2D clipped;

vec4 resolve(ivec2 pixel, out vec4 average) {
    average = texelFetch(source, pixel, 0);
    vec3 dimmer = texelFetch(clipped, pixel, 0).rgb;
    // Clipping first loses more than clipping afterwards only where some samples are above white and some below.
    float loss = largest(min(average.rgb * frame.exposure, average.a) - dimmer * frame.exposure);
    return vec4(mix(average.rgb, dimmer, smoothstep(0.004, 0.06, loss)), average.a);
}
#endif

void main() {
    vec4 average;
    fragmentColor = resolve(ivec2(gl_FragCoord.xy), average);
#ifdef EXCESS_LIGHT
    excess = vec4(max(average.rgb - fragmentColor.rgb, 0.0), largest(fragmentColor.rgb));
#endif
}
