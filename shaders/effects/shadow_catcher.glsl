void surface(inout Surface s) {
    s.baseColor = material.color;
    if (material.borderFade > 0.0) {
        vec2 size = frame.whole.zw, pixel = uvInWhole(gl_FragCoord.xy / sheafView.size) * size;
        vec2 pixelsInside = min(pixel, size - pixel) - 0.5;
        vec2 outwards = 1.0 - clamp(pixelsInside / (material.borderFade * min(size.x, size.y)), 0.0, 1.0);
        s.baseColor.a *= (1.0 - outwards.x * outwards.x) * (1.0 - outwards.y * outwards.y);
    }
#ifdef HAS_UV0
    // Fades out, so that a shadow which reaches the rim shows no edge.
    s.baseColor.a *= 1.0 - smoothstep(0.4, 0.5, distance(s.uv, vec2(0.5)));
#endif
#ifdef HAS_UV1
    // The environment's shadow has no end of its own. It is gone where the second UV has a length of 1.
    s.occlusion = vec3(1.0 - smoothstep(0.0, 1.0, length(vUv1)));
#endif
}
