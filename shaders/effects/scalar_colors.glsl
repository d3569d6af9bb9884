// Shows the mesh's scalars through a ColorMap. The second UV set holds the scalar, and 1 where there is none.
#ifdef SCALAR_COLORS

// The texels of the map, as ColorMap::applyTo lays them out. With bands, the first colours are one for each band.
const float scalarColorCount = 256.0, belowTexel = 256.0, aboveTexel = 257.0, missingTexel = 258.0;

vec4 scalarTexel(float texel) { return scalarMap(vec2((texel + 0.5) / (missingTexel + 1.0), 0.5)); }

// The vertex stage has taken the low end of the range off the scalar.
vec4 scalarColor(vec2 scalar) {
    vec2 range = material.scalarRange;
    // From 0 to 1 within the range.
    float place = clamp(scalar.x / (range.y - range.x), -1e9, 1e9);
    // What floats and interpolation may do to a value that is just on a border. A border is never sharper than this.
    float rounding = 4e-6 + 4e-7 * max(abs(range.x), abs(range.y)) / abs(range.y - range.x);
    float pixel = max(length(vec2(dFdx(place), dFdy(place))), rounding);

    // Two neighbouring texels, and the share of the second.
    float bands = float(material.scalarBands), along = clamp(place, 0.0, 1.0) * (scalarColorCount - 1.0);
    float second = ceil(along), share = 1.0 - (second - along);
    if (bands > 0.0) {
        second = clamp(round(place * bands), 0.0, bands - 1.0);
        share = clamp((place - second / bands + rounding) / pixel + 0.5, 0.0, 1.0);
    }
    vec4 color = mix(scalarTexel(max(second - 1.0, 0.0)), scalarTexel(second), share);

    // This border starts half a pixel outside the range: a mesh whose rim is just at its end must get no fringe.
    float beyond = max(-place, place - 1.0) - rounding;
    color = mix(color, scalarTexel(place < 0.5 ? belowTexel : aboveTexel), clamp(beyond / pixel - 0.5, 0.0, 1.0));
#ifdef BAKING
    return color;
#else
    return mix(color, scalarTexel(missingTexel), scalar.y != 0.0 ? 1.0 : 0.0);
#endif
}
#endif

void applyScalarColors(inout Surface s) {
#ifdef SCALAR_COLORS
#ifdef HAS_UV1
    vec4 color = scalarColor(vUv1);
    // Scalars are known only on the surface, so any colour of the map on a section's cap would be made up.
    if ((vMaterial & capFlag) != 0u) color = scalarTexel(missingTexel);
#else
    vec4 color = scalarTexel(missingTexel);
#endif
    s.baseColor = vec4(color.rgb, color.a * s.baseColor.a);
#endif
}
