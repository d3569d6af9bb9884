// What the data pass and the prepass both tell of a surface.

// A blended surface counts where it hides at least half of what is behind it, unless the pass asks for less.
#ifndef LEAST_ALPHA
#define LEAST_ALPHA 0.5
#endif

Surface evaluateDenseSurface() {
    Surface s = evaluateSurface();
#ifdef ALPHA_ADD
    // It hides nothing, but it does move.
    s.baseColor.a = min(s.baseColor.a, 0.25);
#endif
    if (s.baseColor.a < LEAST_ALPHA) discard;
    return s;
}

// In world space, on the side that is seen, without normal maps.
vec3 seenNormal(Surface s) {
#if defined(HAS_NORMAL) && defined(TRIANGLES)
    return safeNormalize(gl_FrontFacing ? vNormal : -vNormal);
#elif !defined(HAS_NORMAL) && !defined(TRIANGLES)
    return s.toEye;
#else
    return s.geometryNormal;
#endif
}

// Pixels to the right and up since the view's last frame.
vec2 pixelsMoved() {
    vec4 now = sheafView.viewProjection * vec4(vPosition, 1.0);
    vec4 before = sheafView.previousViewProjection * vec4(vPrevious, 1.0);
    return before.w > 0.0 ? (now.xy / now.w - before.xy / before.w) * sheafView.size / 2.0 : vec2(0.0);
}
