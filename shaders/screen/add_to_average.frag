// Adds one step's picture to the average, which is kept as the bits of floats.
uniform sampler2D colorTexture;
uniform usampler2D meanSoFar;
uniform float share;

layout(location = 0) out uvec4 newAverage;

#ifdef LENS
uniform sampler2D depthTexture;
uniform float gap, focusDistance, turn;

float blurAt(ivec2 pixel) {
    float stored = texelFetch(depthTexture, pixel, 0).r;
    return gap * abs((stored > 0.0 ? 1.0 / linearDepth(stored) : 0.0) - 1.0 / focusDistance);
}

// A few dozen points of the lens would show as that many ghosts, so each step is blurred until it meets the next.
vec4 stepColor(ivec2 pixel) {
    const int taps = 12;
    float radius = blurAt(pixel);
    vec4 sum = texelFetch(colorTexture, pixel, 0);
    float total = 1.0;
    for (int i = 0; i < (radius > 0.5 ? taps : 0); ++i) {
        float angle = (float(i) + turn * 0.37) * 2.39996, distance = radius * sqrt((float(i) + 0.5) / float(taps));
        ivec2 other = clamp(ivec2(gl_FragCoord.xy + distance * vec2(cos(angle), sin(angle))), ivec2(0), ivec2(frame.size) - 1);
        // What is sharp must not spread.
        float weight = clamp(blurAt(other) - distance + 1.0, 0.0, 1.0);
        sum += texelFetch(colorTexture, other, 0) * weight;
        total += weight;
    }
    return sum / total;
}
#else
vec4 stepColor(ivec2 pixel) { return texelFetch(colorTexture, pixel, 0); }
#endif

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 color = stepColor(pixel);
#ifdef HAS_AVERAGE
    color = mix(uintBitsToFloat(texelFetch(meanSoFar, pixel, 0)), color, share);
#endif
    newAverage = floatBitsToUint(color);
}
