// With several samples, a pixel on a silhouette shows two surfaces, and occlusion was found for only one. The other
// would get a stepped fringe. This adds the value of the neighbour that lies on it, and the depth that divides them:
//
//     red: its own    green: the other's    blue and alpha: 15 bits of the depth's logarithm, and 1 if the other is behind
uniform sampler2D depth;

void main() {
    float own = linearDepth(textureLod(depth, vUv, 0.0).r), other = own;
    vec2 otherUv = vUv;
    for (int i = 0; i < 4; ++i) {
        vec2 uv = vUv + (i < 2 ? vec2(2 * i - 1, 0.0) : vec2(0.0, 2 * i - 5)) / frame.size;
        float neighbour = linearDepth(textureLod(depth, uv, 0.0).r);
        if (abs(neighbour - own) <= abs(other - own)) continue;
        other = neighbour;
        otherUv = uv;
    }
    float level = clamp(round((log2(max(0.5 * (own + other), 1e-9)) + 12.0) * 1024.0), 0.0, 32767.0);
    float code = 2.0 * level + (other > own ? 1.0 : 0.0);
    fragmentColor = vec4(readSource(vUv).r, readSource(otherUv).r, vec2(floor(code / 256.0), mod(code, 256.0)) / 255.0);
}
