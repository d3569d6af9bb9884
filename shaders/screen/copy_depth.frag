// Copies depths, also into each sample of a multisampled target.
uniform sampler2D sheafHostDepth;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(source, pixel, 0).r;
#ifdef WITHOUT_HOST
    // The host's own depths stay just as they are, sample by sample.
    if (depth <= texelFetch(sheafHostDepth, pixel, 0).r) depth = 0.0;
#endif
    gl_FragDepth = depth;
}
