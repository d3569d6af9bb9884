// From a copy of the host's depth buffer to Sheaf's reversed depth, which has the same clip planes.
uniform vec4 viewport; // Where in that buffer the picture lies, in pixels.
uniform bool isReversed;

void main() {
    ivec2 pixel = max(ivec2(viewport.xy + vUv * viewport.zw), ivec2(0));
    float depth = texelFetch(source, pixel, 0).r;
    gl_FragDepth = isReversed ? depth : 1.0 - depth;
}
