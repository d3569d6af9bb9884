// The three steps of automatic exposure. Brightness is in stops, which is log2 of the luminance.
const float darkestStop = -22.0; // That of the histogram's first bin. Each bin spans one stop.

#if defined(CELLS)
#ifdef MULTISAMPLED
uniform sampler2DMS colorTexture;
#else
uniform sampler2D colorTexture;
#endif

// The mean brightness of a part of the picture, and how much of that part shows any light.
void main() {
    const int side = 6;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < side * side; ++i) {
        vec2 offset = (vec2(i % side, i / side) + 0.5) / float(side) - 0.5;
        vec4 color = texelFetch(colorTexture, ivec2((vUv + offset / float(CELLS)) * frame.size), 0);
        float luminance = dot(color.rgb, vec3(0.2126, 0.7152, 0.0722)) / max(color.a, 1e-4);
        // No exposure shows anything in black, so it counts as empty.
        if (luminance > exp2(darkestStop)) sum += vec2(log2(min(luminance, 60000.0)), 1.0) * color.a;
    }
    fragmentColor = vec4(sum.x / max(sum.y, 1e-6), sum.y / float(side * side), 0.0, 1.0);
}

#elif defined(HISTOGRAM)
// For one bin, how far into it its cells lie on average, and their weight.
void main() {
    ivec2 size = textureSize(source, 0);
    float start = darkestStop + floor(gl_FragCoord.x);
    vec2 sum = vec2(0.0);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            vec2 cell = texelFetch(source, ivec2(x, y), 0).rg;
            if (floor(cell.x) == start) sum += vec2(cell.x - start, 1.0) * cell.y;
        }
    }
    fragmentColor = vec4(sum.x / max(sum.y, 1e-6), sum.y, 0.0, 1.0);
}

#else
#define AUTO_EXPOSURE
#include "sheaf/screen/exposure.glsl"

uniform vec2 allowedStops;
uniform bool hasHistory;
uniform float adaptation; // How much of the way to go from the last exposure.

// The exposure that takes the picture to mid grey, apart from its deep shadows and its highlights.
void main() {
    const vec2 meteredShares = vec2(0.3, 0.9);
    const float midGrey = 0.18;
    int bins = textureSize(source, 0).x;
    float total = 0.0;
    for (int i = 0; i < bins; ++i) total += texelFetch(source, ivec2(i, 0), 0).g;

    vec2 metered = meteredShares * total, sum = vec2(0.0);
    float below = 0.0;
    for (int i = 0; i < bins; ++i) {
        vec2 bin = texelFetch(source, ivec2(i, 0), 0).rg;
        float weight = clamp(below + bin.y, metered.x, metered.y) - clamp(below, metered.x, metered.y);
        sum += vec2(darkestStop + float(i) + bin.x, 1.0) * weight;
        below += bin.y;
    }

    float last = hasHistory ? meteredStops() : 0.0;
    float wanted = sum.y > 0.0 ? log2(midGrey) - sum.x / sum.y : last;
    float stops = clamp(mix(last, clamp(wanted, allowedStops.x, allowedStops.y), adaptation), allowedStops.x, allowedStops.y);
    float coarse = floor(stops * 8.0) / 8.0;
    fragmentColor = vec4(coarse, stops - coarse, 0.0, 1.0);
}
#endif
