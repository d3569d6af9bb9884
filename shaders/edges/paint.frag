// Gives the coverage of edges its colour.
uniform vec3 color;

void main() {
    float coverage = texelFetch(source, ivec2(gl_FragCoord.xy), 0).r;
    // Blended as light, a thin dark line looks like a twisted rope, so its rims are made darker.
    float darkness = 1.0 - min(largest(color), 1.0);
    fragmentColor = vec4(color, 1.0) * mix(coverage, coverage * (2.0 - coverage), darkness);
}
