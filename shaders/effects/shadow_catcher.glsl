void surface(inout Surface s) {
    s.baseColor = material.color;
#ifdef HAS_UV0
    // Fades out, so that a shadow which reaches the rim shows no edge.
    s.baseColor.a *= 1.0 - smoothstep(0.4, 0.5, distance(s.uv, vec2(0.5)));
#endif
}
