// Averages the block of samples behind each pixel.
uniform int factor;

void main() {
    vec4 sum = vec4(0.0);
    for (int y = 0; y < factor; ++y)
        for (int x = 0; x < factor; ++x) sum += texelFetch(source, ivec2(gl_FragCoord.xy) * factor + ivec2(x, y), 0);
    fragmentColor = sum / float(factor * factor);
}
