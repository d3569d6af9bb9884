// Shadows that soften with the distance from the caster. A search of the map finds how high the casters stand over a
// point, and a second look averages over as much of the map as the light then spans.
//
//       \   light   /         An offset is a step across the beam, and a height is one towards the light. For a sun
//        \         /          both are in metres. For a lamp, the offset is a slope as the lamp sees it, and the height
//     ====\====   /  height   of a caster is range / (its own range) - 1. Either way, the light spans offsets of up
//          \     /            to `size * height`.
//     ______\___/______
//           point
#ifdef PENUMBRAS

// From a light to one point.
struct Beam {
    vec2 size;   // Of the light, along the two axes of an offset.
    float texel; // As an offset.
    float reach; // The largest offset that is looked at.
    vec3 normal; // Of the surface: along those two axes, and towards the light.

    // To find an offset in the map. It is `origin + across * offset`: UV for a sun, and a direction for a lamp.
    vec3 origin;
    mat2x3 across;
    ShadowTile tile;  // Of a sun.
    vec2 heightTerms; // Of a sun. A stored depth has the height `depth * x + y`.
    int firstView;    // Of a lamp, and like the rest below.
    bool looksAllAround;
    mat3 toFirstView; // From a direction to UV and 1, all times its depth.
    float range;
    vec3 facing; // Of a rectangle, and else 0.
};

// One place in a map.
struct ShadowTap {
    ShadowTile tile;
    vec2 uv;
    vec2 heightTerms;
};

ShadowTap shadowTapAt(Beam beam, bool isSun, vec2 offset) {
    vec3 way = beam.origin + beam.across * offset;
#ifdef LOCAL_SHADOWS
    if (!isSun) {
        // What lies behind a rectangle, as its ceiling does, casts nothing.
        float range = dot(way, beam.facing) < 0.0 ? 0.0 : beam.range;
        // Each tap finds its own face of the cube, so no seam shows.
        int view = beam.firstView;
        if (beam.looksAllAround) {
            int face = cubeFaceOf(way);
            view += entriesPerShadowView * face;
            way = face < 2 ? way : face < 4 ? way.yzx : way.zxy;
            way.xy *= sign(way.x);
        }
        vec3 place = beam.toFirstView * way;
        vec4 entry = tableEntry(lightTable, view + 5);
        return ShadowTap(ShadowTile(entry.xy, beam.tile.size, glassTilesOf(view)), place.xy / max(place.z, 1e-6),
                         entry.zw * place.z * range - vec2(0.0, 1.0));
    }
#endif
    return ShadowTap(beam.tile, way.xy, beam.heightTerms);
}

float heightOfStored(ShadowTap tap, float depth) { return depth > 0.0 ? depth * tap.heightTerms.x + tap.heightTerms.y : -1.0; }

float solidHeight(ShadowTap tap) {
    return heightOfStored(tap, atlasValue(tap.tile.corner + clamp(tap.uv * tap.tile.size, 0.5, tap.tile.size - 0.5)));
}

float glassHeight(ShadowTap tap) {
#ifdef GLASS_SHADOWS
    if (tap.tile.glass.x >= 0.0) return heightOfStored(tap, atlasValue(tap.tile.glass.xy + glassTexel(tap.tile, tap.uv)));
#endif
    return -1.0;
}

// What is no higher than this is the surface itself, or lies behind the point. Smooth normals differ from those of
// their triangles, and the allowance is for that.
float ownHeight(Beam beam, vec2 offset) {
    vec2 slope = -beam.normal.xy / max(beam.normal.z, 0.1);
    return max(dot(slope, offset) + 0.06 * (1.0 + dot(slope, slope)) * length(offset), 0.0);
}

// The least height from which something at `offset` covers a part of the light.
float coveringHeight(Beam beam, vec2 offset) { return length(offset / beam.size); }

// From 0 to 1, and far apart for neighbouring pixels.
float pixelNoise() { return fract(dot(floor(gl_FragCoord.xy) + frame.whole.xy, vec2(0.7548777, 0.5698403)) + sheafLights.shadowNoise); }

// Taps lie on a spiral, which starts in a direction of the pixel's own and turns by the golden angle.
vec2 firstDirection(float noise) { return vec2(cos(2.0 * pi * noise), sin(2.0 * pi * noise)); }
const mat2 goldenTurn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

// The mean height of the casters around the point, or 0. Its y is 1 if the light's centre is hidden.
vec2 findCasters(Beam beam, bool isSun) {
    const int taps = 20;
    vec2 extent = beam.size * (beam.reach / max(beam.size.x, beam.size.y));
    float isHidden = 0.0;
    vec2 sum = vec2(0.0), direction = firstDirection(pixelNoise());
    // Taps crowd near the centre, where low casters count.
    for (int i = 0; i < (beam.reach > 0.5 * beam.texel ? taps : 0); ++i) {
        direction = goldenTurn * direction;
        vec2 offset = direction * extent * square(float(i) / float(taps - 1));
        ShadowTap tap = shadowTapAt(beam, isSun, offset);
        float solid = solidHeight(tap), height = max(solid, glassHeight(tap));
        if (height <= ownHeight(beam, offset)) continue;
        if (i == 0) isHidden = 1.0;
        // A caster that is too far aside still tells the height of one that the taps may have missed.
        float weight = square(square(height / max(coveringHeight(beam, offset), height)));
        sum += vec2(height, 1.0) * weight;
    }
    return vec2(sum.x / max(sum.y, 1e-30), isHidden);
}

vec3 lightPastCasters(Beam beam, bool isSun, float height, bool isCenterHidden, int taps) {
    // The least radius is that of `sharpShadow`, so the one runs into the other.
    vec2 spanned = min(beam.size * height, beam.reach);
    vec2 radius = sqrt(spanned * spanned + square(1.7 * beam.texel));
    float noise = pixelNoise(), outwards = fract(noise * 7.0);
    vec2 direction = firstDirection(noise);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; ++i) {
        direction = goldenTurn * direction;
        vec2 inLight = direction * sqrt((float(i) + outwards) / float(taps));
        vec2 offset = inLight * radius;
        // Outside a shadow, a wall that rises beside the point is no caster. Inside, anything is, so nothing leaks.
        float least = min(ownHeight(beam, offset), 0.9 * height);
        if (!isCenterHidden) least = max(ownHeight(beam, offset), 0.4 * height * length(inLight));

        ShadowTap tap = shadowTapAt(beam, isSun, offset);
        vec3 lit = vec3(solidHeight(tap) > least ? 0.0 : 1.0);
#ifdef GLASS_SHADOWS
        if (glassHeight(tap) > least) lit *= glassTint(tap.tile, glassTexel(tap.tile, tap.uv));
#endif
        // Each part of the light counts by its cosine.
        sum += vec4(lit, 1.0) * max(dot(beam.normal, vec3(inLight * beam.size, 1.0)), 1e-6);
    }
    return sum.rgb / max(sum.a, 1e-30);
}

// `place` is the point itself in `beam.tile`.
vec3 softShadow(Beam beam, bool isSun, vec3 place) {
    vec2 casters = findCasters(beam, isSun);
    bool isSharp = max(beam.size.x, beam.size.y) * casters.x < 0.5 * beam.texel;
    // A software driver runs both sides of a branch, but leaves a loop early.
    vec3 soft = lightPastCasters(beam, isSun, casters.x, casters.y > 0.0, isSharp ? 0 : 32);
    return isSharp ? sharpShadow(beam.tile, place) : soft;
}
#endif
