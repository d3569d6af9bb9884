// The share of each colour of a light that gets past the casters in its shadow maps.
#if defined(SHADOWED_SUNS) || defined(LOCAL_SHADOWS)
#include "sheaf/lighting/shadow_atlas.glsl"

#ifdef LOCAL_SHADOWS
// A lamp's view in the light table: a matrix; its tile and the angle of one texel; the tile's corner again, and the
// terms that make 1 / metres of a stored depth; and its tiles of glass.
const int entriesPerShadowView = 7;

mat4 shadowMatrixOf(int view) {
    return mat4(tableEntry(lightTable, view), tableEntry(lightTable, view + 1), tableEntry(lightTable, view + 2),
                tableEntry(lightTable, view + 3));
}

vec4 glassTilesOf(int view) {
#ifdef GLASS_SHADOWS
    return tableEntry(lightTable, view + 6);
#else
    return vec4(-1.0);
#endif
}

// In the order +X, -X, +Y, -Y, +Z, -Z.
int cubeFaceOf(vec3 way) {
    vec3 reach = abs(way);
    if (reach.x >= max(reach.y, reach.z)) return way.x < 0.0 ? 1 : 0;
    if (reach.y >= reach.z) return way.y < 0.0 ? 3 : 2;
    return way.z < 0.0 ? 5 : 4;
}
#endif

#include "sheaf/lighting/penumbras.glsl"

// The normal of the side on which the light counts. A light with a size may reach a surface that faces away from its
// centre.
vec3 litSide(Surface s, vec3 toLight) {
#if defined(PENUMBRAS) && !defined(TRANSMISSION) && !defined(DIFFUSE_TRANSMISSION)
    return s.geometryNormal;
#else
    return dot(s.geometryNormal, toLight) < 0.0 ? -s.geometryNormal : s.geometryNormal;
#endif
}

// The move, in texels, that lifts a point clear of its own surface across the filter. It scales with the texel, so it
// suits scenes of any size.
vec3 shadowOffset(Surface s, vec3 toLight) {
    return litSide(s, toLight) * (0.3 + 1.7 * sqrt(max(1.0 - square(dot(s.geometryNormal, toLight)), 0.0)));
}

// Where the light must arrive. What shines through a translucent volume enters it on the far side.
vec3 litPosition(Surface s, vec3 toLight) {
#ifdef DIFFUSE_TRANSMISSION
    if (dot(s.geometryNormal, toLight) < 0.0) return vPosition + toLight * worldThickness(s);
#endif
    return vPosition;
}
#endif

#ifdef SHADOWED_SUNS
ShadowTile cascadeTile(int cascade) {
    return ShadowTile(sheafLights.cascadeTiles[cascade].xy, sheafLights.cascadeTiles[cascade].z, sheafLights.cascadeGlass[cascade]);
}

vec3 sunShadow(Surface s, int sun) {
    mat3 orientation = sheafLights.sunOrientations[sun];
    vec3 point = litPosition(s, orientation[2]) * orientation, lift = shadowOffset(s, orientation[2]) * orientation;
#ifdef SOFT_SHADOWS
    float sine = max(sheafLights.sunColors[sun].w, 1e-6), size = sine * inversesqrt(max(1.0 - sine * sine, 0.01));
    // This limit is the same in all cascades, so they agree where they meet.
    float widest = sheafLights.widestPenumbra * wholeWindowHeight() * mix(1.0, -dot(vPosition, frame.orientation[2]), frame.perspective);
    float reach = 0.0;
#endif

    const float nowhere = 1e9;
    vec3 place = vec3(0.5, 0.5, nowhere);
    vec4 placeScale = vec4(1.0);
    ShadowTile tile = cascadeTile(sun * cascadeCount);
    // From the widest to the finest, so that the finest which holds the point wins.
    for (int cascade = cascadeCount - 1; cascade >= 0; --cascade) {
        int i = sun * cascadeCount + cascade;
        vec4 scale = sheafLights.cascadeScales[i];
        vec3 candidate = (point + lift * scale.w) * scale.xyz + sheafLights.cascadeOffsets[i].xyz;
        float margin = 0.5 - 3.0 / sheafLights.cascadeTiles[i].z;
#ifdef SOFT_SHADOWS
        // Any part of the penumbra is better than none. A finer cascade must hold all of it, and fades in by the noise.
        float needed = clamp(size * (1.0 - candidate.z) / max(scale.z, 1e-30), 0.0, widest);
        margin += place.z == nowhere ? needed * scale.x : -needed * scale.x - 0.02 * pixelNoise();
#endif
        // A cascade lacks the casters beyond its far end, which a wider one has.
        bool isDeepEnough = candidate.z >= 0.0 || place.z == nowhere;
        if (isDeepEnough && abs(candidate.x - 0.5) < margin && abs(candidate.y - 0.5) < margin) {
            place = candidate;
            placeScale = scale;
            tile = cascadeTile(i);
#ifdef SOFT_SHADOWS
            reach = needed;
#endif
        }
    }
    if (place.z >= 1.0) return vec3(1.0);

#ifdef SOFT_SHADOWS
    return softShadow(Beam(vec2(size), placeScale.w, reach, litSide(s, orientation[2]) * orientation, place,
                           mat2x3(placeScale.x), tile, vec2(1.0, -place.z) / placeScale.z, 0, false, mat3(1.0), 0.0, vec3(0.0)),
                      true, place);
#else
    return sharpShadow(tile, place);
#endif
}
#endif

#ifdef LOCAL_SHADOWS
#ifdef PENUMBRAS
// `way` runs from the lamp to the point, which lies in `tile`.
Beam lampBeam(LampShape shape, vec3 way, vec3 normal, int firstView, bool looksAllAround, ShadowTile tile, float texel) {
    float range = length(way);
    vec3 along = way / range;
    vec3 second = normalize(cross(along, abs(along.x) < 0.7 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)));
    mat2x3 across = mat2x3(cross(second, along), second);

    // A rectangle counts as the ellipse that spreads its light as widely, and offsets run along that ellipse's axes.
    vec2 width = shape.halfWidth * across / range, height = shape.halfHeight * across / range;
#ifdef RECTANGLE_LIGHTS
    vec2 squares = width * width + height * height;
    float turn = 0.5 * atan(2.0 * (width.x * width.y + height.x * height.y) + 1e-12, squares.x - squares.y);
    mat2 axes = mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
    across = across * axes;
    width = width * axes;
    height = height * axes;
#endif
    vec2 size = sqrt((width * width + height * height) * (4.0 / 3.0));
#ifdef SOFT_SHADOWS
    size += shape.radius / range;
#endif
    size = clamp(size, 1e-7, 1.5);
    // Casters in the quarter of the way that is nearest to the lamp blur no further.
    float reach = min(3.0 * max(size.x, size.y), 0.6);

    mat4 rows = transpose(shadowMatrixOf(firstView));
    return Beam(size, texel, reach, vec3(normal * across, -dot(normal, along)), along, across, tile, vec2(0.0), firstView,
                looksAllAround, transpose(mat3(rows[0].xyz, rows[1].xyz, rows[3].xyz)), range, cross(shape.halfHeight, shape.halfWidth));
}
#endif

// A lamp that looks all around has six views.
vec3 localShadow(Surface s, LampShape shape, int firstView, bool looksAllAround, vec3 toLight, float range) {
    int view = firstView + (looksAllAround ? entriesPerShadowView * cubeFaceOf(-toLight) : 0);
    vec4 entry = tableEntry(lightTable, view + 4);
    ShadowTile tile = ShadowTile(entry.xy, entry.z, glassTilesOf(view));
    vec3 point = litPosition(s, toLight) + shadowOffset(s, toLight) * entry.w * range;
    vec4 place = shadowMatrixOf(view) * vec4(point, 1.0);
#ifdef PENUMBRAS
    vec3 way = point - vPosition - toLight * range;
    return softShadow(lampBeam(shape, way, litSide(s, toLight), firstView, looksAllAround, tile, entry.w), false, place.xyz / place.w);
#else
    return sharpShadow(tile, place.xyz / place.w);
#endif
}
#endif
