// Keeps a line in front of the surface that it lies on, at any slant.
#ifdef WHOLE_LINES
uniform sampler2D sheafSolidDepth;

// The pixel is up to half the line's width from the line, where the surface is nearer or farther. If the line lies on
// or before that surface, it is not behind all of the surface's points at that distance.
void sheafKeepLineWhole(float width) {
    int reach = int(width * sheafView.pixelScale / 2.0 + 1.5);
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(sheafSolidDepth, 0) - 1;
    float nearest = 0.0, farthest = 1.0;
    for (int i = 0; i < 9; ++i) {
        float depth = texelFetch(sheafSolidDepth, clamp(pixel + reach * ivec2(i % 3 - 1, i / 3 - 1), ivec2(0), last), 0).r;
        nearest = max(nearest, depth);
        farthest = min(farthest, depth);
    }
    // So that a line does not creep over the rim of what hides it, it moves no more than a steep slope asks for.
    const float steepestSlope = 30.0;
    float pixelSize = frame.window.w / sheafView.size.y * mix(1.0, linearDepth(gl_FragCoord.z), frame.perspective);
    float own = texelFetch(sheafSolidDepth, pixel, 0).r;
    bool isNear = linearDepth(gl_FragCoord.z) - linearDepth(own) < steepestSlope * float(reach) * pixelSize;
    bool isOnSurface = gl_FragCoord.z >= farthest && isNear;
    gl_FragDepth = isOnSurface ? max(gl_FragCoord.z, nearest) : gl_FragCoord.z;
}
#endif
