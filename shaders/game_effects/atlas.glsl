// Reads an ImageAtlas. A place is the corner and the size of an image, in texels. Colours come with straight alpha.

vec4 atlasTap(sampler2D atlas, vec4 place, vec2 uv, float texelsPerPixel) {
    // Coarser levels mix in other images, and so would the filter within half a texel of the edge.
    float coarsest = floor(log2(max(min(place.z, place.w), 1.0)) + 1e-3);
    float level = min(log2(max(texelsPerPixel, 1.0)), coarsest);
    vec2 rim = min(vec2(exp2(ceil(level))), place.zw) * 0.5;
    vec2 texel = place.xy + clamp(uv * place.zw, rim, place.zw - rim);
    return textureLod(atlas, texel / vec2(textureSize(atlas, 0)), level);
}

vec4 withStraightAlpha(vec4 color) { return vec4(color.rgb / max(color.a, 1e-5), color.a); }

// For a surface that may be seen at a slant, as a road is. `steps` are those of UV from one pixel to the next. The
// device's own anisotropic filter would stray into other images.
vec4 slantedAtlasColor(sampler2D atlas, vec4 place, vec2 uv, mat2 steps, bool repeatsAlongU) {
    const float mostTaps = 8.0;
    vec2 lengths = vec2(length(steps[0] * place.zw), length(steps[1] * place.zw));
    vec2 longStep = lengths.x > lengths.y ? steps[0] : steps[1];
    float longer = max(lengths.x, lengths.y), shorter = max(min(lengths.x, lengths.y), 1.0);
    float taps = clamp(ceil(longer / shorter - 0.25), 1.0, mostTaps);

    vec4 sum = vec4(0.0);
    float tap = 0.5;
    // With the test first, a software driver would take one more.
    do {
        vec2 at = uv + longStep * (tap / taps - 0.5);
        if (repeatsAlongU) at.x = fract(at.x);
        sum += atlasTap(atlas, place, at, max(longer / taps, shorter));
    } while (++tap < taps);
    return withStraightAlpha(sum / taps);
}
