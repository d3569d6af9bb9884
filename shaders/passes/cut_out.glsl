// The share of a pixel that a cut-out covers. Plain programs include this, so its names keep clear of theirs.
float sheafCutOutCoverage(float alpha, float cutoff) {
#ifdef CUT_OUT_SAMPLES
    // The edge is a pixel wide, but never so wide that clear texels show or solid ones thin.
    float width = min(length(vec2(dFdx(alpha), dFdy(alpha))), 2.0 * min(cutoff, 1.0 - cutoff));
    if (width > 1e-5) return clamp((alpha - cutoff) / width + 0.5, 0.0, 1.0);
#endif
    return step(cutoff, alpha);
}
