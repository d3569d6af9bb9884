// Averages a block of four by four pixels, leaving out those on other surfaces.
uniform sampler2D depth;

void main() {
    float center = linearDepth(textureLod(depth, vUv, 0.0).r);
    float tolerance = 12.0 * frame.window.w * mix(1.0, center, frame.perspective) / frame.size.y;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; ++i) {
        vec2 uv = vUv + vec2((i & 3) - 2, (i >> 2) - 2) / frame.size;
        if (abs(linearDepth(textureLod(depth, uv, 0.0).r) - center) <= tolerance) sum += vec2(readSource(uv).r, 1.0);
    }
    fragmentColor = vec4(sum.x / sum.y);
}
