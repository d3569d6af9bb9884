// Stores Sheaf's reversed depths in the host's framebuffer.
uniform sampler2D source;
uniform bool isReversed;
in vec2 vUv;

void main() {
    float depth = textureLod(source, vUv, 0.0).r;
    gl_FragDepth = isReversed ? depth : 1.0 - depth;
}
