// Cuts a disc out of a point's square. Each sample is in or out by its own place, so the edges of discs that overlap
// add up, which they would not with alpha to coverage.

bool isInDisc(vec2 fromCenter) {
    // Up to two pixels, nobody sees the corners, and with them a scan's rows close up sooner.
    bool keepsCorners = vDisc.z <= 2.0 * sheafView.pixelScale;
    return 2.0 * (keepsCorners ? max(abs(fromCenter.x), abs(fromCenter.y)) : length(fromCenter)) <= vDisc.z;
}

void cutDisc() {
    vec2 fromCenter = (gl_PointCoord - 0.5) * vec2(1.0, -1.0) * (vDisc.z + 1.0) - vDisc.xy;
    int samples = isInDisc(fromCenter) ? -1 : 0;
#if defined(GL_ARB_sample_shading) || defined(GL_OES_sample_variables)
    if (gl_NumSamples == 4) {
        // The usual places of four samples. Asking the driver would run the whole shader for each.
        samples = (isInDisc(fromCenter + vec2(-0.125, -0.375)) ? 1 : 0) | (isInDisc(fromCenter + vec2(0.375, -0.125)) ? 2 : 0) |
                  (isInDisc(fromCenter + vec2(-0.375, 0.125)) ? 4 : 0) | (isInDisc(fromCenter + vec2(0.125, 0.375)) ? 8 : 0);
    }
    gl_SampleMask[0] = samples;
#endif
    if (samples == 0) discard;
}
