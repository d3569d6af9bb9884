// Reads the tiles of the shadow atlas. Depth is reversed: 1 is nearest to the light, and 0 is nothing.

// What one view of a light has in the atlas, in texels.
struct ShadowTile {
    vec2 corner;
    float size;
    // The corners of two tiles of half that size: the depth of the nearest glass, and the tint of all of it. They are
    // negative if the view has no glass.
    vec4 glass;
};

#if defined(PENUMBRAS) || defined(GLASS_SHADOWS)
// These need the stored values, so the device cannot do the comparing.
uniform sampler2D shadowAtlas;

float atlasValue(vec2 texel) { return texelFetch(shadowAtlas, ivec2(texel), 0).r; }

// The share of a tent, three texels wide, in which nothing is nearer than `depth`.
float openInTent(vec2 center, float depth) {
    vec2 fraction = fract(center - 0.5), first = floor(center - 0.5) - 1.0;
    vec4 across = vec4(1.0, 2.0, 1.0, 0.0) + vec4(-1.0, -1.0, 1.0, 1.0) * fraction.x;
    vec4 up = vec4(1.0, 2.0, 1.0, 0.0) + vec4(-1.0, -1.0, 1.0, 1.0) * fraction.y;
    float open = 0.0;
    for (int row = 0; row < 4; ++row) {
        vec2 texel = first + vec2(0.0, float(row));
        vec4 stored = vec4(atlasValue(texel), atlasValue(texel + vec2(1.0, 0.0)), atlasValue(texel + vec2(2.0, 0.0)),
                           atlasValue(texel + vec2(3.0, 0.0)));
        open += up[row] * dot(across, step(stored, vec4(depth)));
    }
    return open / 16.0;
}
#else
uniform sampler2DShadow shadowAtlas;

// Four bilinear comparisons, placed and weighted to make a tent three texels wide.
float openInTent(vec2 center, float depth) {
    vec2 texels = center + 0.5, fraction = fract(texels), corner = floor(texels) - 0.5;
    vec2 lowWeight = 3.0 - 2.0 * fraction, highWeight = 1.0 + 2.0 * fraction;
    vec2 low = (corner + (2.0 - fraction) / lowWeight - 1.0) * sheafLights.shadowTexel;
    vec2 high = (corner + fraction / highWeight + 1.0) * sheafLights.shadowTexel;
    float open = lowWeight.x * lowWeight.y * textureLod(shadowAtlas, vec3(low, depth), 0.0);
    open += highWeight.x * lowWeight.y * textureLod(shadowAtlas, vec3(high.x, low.y, depth), 0.0);
    open += lowWeight.x * highWeight.y * textureLod(shadowAtlas, vec3(low.x, high.y, depth), 0.0);
    open += highWeight.x * highWeight.y * textureLod(shadowAtlas, vec3(high, depth), 0.0);
    return open / 16.0;
}
#endif

#ifdef GLASS_SHADOWS
// Of `uv`, within either tile of glass.
vec2 glassTexel(ShadowTile tile, vec2 uv) { return clamp(uv * tile.size * 0.5, 2.0, tile.size * 0.5 - 2.0); }

// As sheaf/screen/glass_tint.frag packs it.
vec3 glassTint(ShadowTile tile, vec2 texel) {
    uint bits = uint(atlasValue(tile.glass.zw + texel) * 16777216.0);
    return vec3(uvec3(bits >> 16, bits >> 8, bits) & 255u) / 255.0;
}

// What the glass that is nearer than `place` lets through, smoothed over three by three texels.
vec3 throughGlass(ShadowTile tile, vec3 place) {
    vec2 center = glassTexel(tile, place.xy);
    vec2 middle = max(tile.glass.xy, 0.0) + center;
    float nearest = max(max(atlasValue(middle - 1.0), atlasValue(middle + 1.0)), atlasValue(middle));
    nearest = max(nearest, max(atlasValue(middle + vec2(1.0, -1.0)), atlasValue(middle + vec2(-1.0, 1.0))));
    bool mayBeBehindGlass = tile.glass.x >= 0.0 && nearest > max(place.z, 0.0);

    vec3 lost = vec3(0.0);
    for (int i = 0; i < (mayBeBehindGlass ? 9 : 0); ++i) {
        vec2 texel = floor(center) + vec2(i % 3, i / 3) - 0.5;
        vec2 gap = abs(texel - center);
        vec2 weight = mix(0.75 - gap * gap, 0.5 * (1.5 - gap) * (1.5 - gap), step(0.5, gap));
        if (atlasValue(tile.glass.xy + texel) > max(place.z, 0.0)) lost += weight.x * weight.y * (1.0 - glassTint(tile, texel));
    }
    return max(1.0 - lost, 0.0);
}
#endif

// The light that reaches `place`, which is UV and depth within the tile, with an edge of the least width.
vec3 sharpShadow(ShadowTile tile, vec3 place) {
    vec3 lit = vec3(openInTent(tile.corner + clamp(place.xy * tile.size, 2.0, tile.size - 2.0), max(place.z, 0.0)));
#ifdef GLASS_SHADOWS
    lit *= throughGlass(tile, place);
#endif
    return lit;
}
