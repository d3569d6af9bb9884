// Paints the pixels that are outside the mask and within `width` of it.
uniform vec3 color;
uniform float width;

void main() {
    const int taps = 16;
    float nearby = 0.0;
    for (int i = 0; i < taps; ++i) {
        float angle = float(i) * 2.0 * pi / float(taps);
        vec2 offset = vec2(cos(angle), sin(angle)) * width * sourceTexel();
        nearby = max(nearby, max(readSource(vUv + offset).r, readSource(vUv + offset / 2.0).r));
    }
    fragmentColor = vec4(color, 1.0) * nearby * (1.0 - readSource(vUv).r);
}
