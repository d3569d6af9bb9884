// How much of a pixel simple shapes cover. Lengths are in the quad's own coordinates.

// Where one pixel to the right and one up lead.
mat2 pixelSteps;

// The pixel's width in a direction of any length.
float pixelAlong(vec2 direction) {
    float size = length(direction);
    return max(size > 1e-12 ? length(direction * pixelSteps) / size : length(pixelSteps[0]), 1e-12);
}
vec2 pixelSize() { return vec2(pixelAlong(vec2(1.0, 0.0)), pixelAlong(vec2(0.0, 1.0))); }

// For a band that reaches `radius` to each side of a line, which is `away` from the pixel's centre.
float bandCoverage(float away, float radius, float pixel) {
    return clamp((radius - away) / pixel + 0.5, 0.0, 1.0) - clamp((-radius - away) / pixel + 0.5, 0.0, 1.0);
}

// `place` is from the rectangle's centre.
float rectangleCoverage(vec2 place, vec2 halfSize, float cornerRadius) {
    vec2 away = abs(place), pixel = pixelSize();
    float covered = bandCoverage(away.x, halfSize.x, pixel.x) * bandCoverage(away.y, halfSize.y, pixel.y);
    vec2 intoCorner = away - halfSize + cornerRadius;
    if (cornerRadius <= 0.0 || min(intoCorner.x, intoCorner.y) <= 0.0) return covered;
    return min(covered, bandCoverage(length(intoCorner), cornerRadius, pixelAlong(intoCorner)));
}
