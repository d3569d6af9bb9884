// Averages a block of four by four texels. Its centre is half a texel to the `side`, so two passes go opposite ways.
uniform float side;

void main() {
    vec2 center = vUv + 0.5 * side * sourceTexel();
    fragmentColor = vec4(0.0);
    for (int i = 0; i < 4; ++i) fragmentColor += 0.25 * readSource(center + (2.0 * vec2(i & 1, i >> 1) - 1.0) * sourceTexel());
}
