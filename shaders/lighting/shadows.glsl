// Shadow lookups in the atlas. Depth is reversed: 1 is nearest to the light.
#if defined(SHADOWED_SUNS) || defined(LOCAL_SHADOWS)
uniform sampler2DShadow shadowAtlas;

// `place` is UV and depth within a tile, and `tile` is its corner and size in texels of the atlas.
float filteredShadow(vec3 place, vec3 tile) {
    vec2 center = tile.xy + clamp(place.xy * tile.z, 2.0, tile.z - 2.0);
    vec2 shadowTexel = sheafLights.shadowTexel;
    float depth = max(place.z, 0.0), lit = 0.0;
#ifdef SHADOW_CATCHER
    // Wide and soft: nothing casts onto a catcher from its own plane, so there is no acne to fear.
    const int taps = 32;
    for (int i = 0; i < taps; ++i) {
        float angle = float(i) * 2.39996, radius = sqrt((float(i) + 0.5) / float(taps)) * 0.012 * tile.z;
        vec2 tap = clamp(center + radius * vec2(cos(angle), sin(angle)), tile.xy + 1.0, tile.xy + tile.z - 1.0);
        lit += textureLod(shadowAtlas, vec3(tap * shadowTexel, depth), 0.0) / float(taps);
    }
#else
    // Four bilinear comparisons, placed and weighted to make a tent three texels wide.
    vec2 texels = center + 0.5, fraction = fract(texels), corner = floor(texels) - 0.5;
    vec2 lowWeight = 3.0 - 2.0 * fraction, highWeight = 1.0 + 2.0 * fraction;
    vec2 low = (corner + (2.0 - fraction) / lowWeight - 1.0) * shadowTexel;
    vec2 high = (corner + fraction / highWeight + 1.0) * shadowTexel;
    lit += lowWeight.x * lowWeight.y * textureLod(shadowAtlas, vec3(low, depth), 0.0);
    lit += highWeight.x * lowWeight.y * textureLod(shadowAtlas, vec3(high.x, low.y, depth), 0.0);
    lit += lowWeight.x * highWeight.y * textureLod(shadowAtlas, vec3(low.x, high.y, depth), 0.0);
    lit += highWeight.x * highWeight.y * textureLod(shadowAtlas, vec3(high, depth), 0.0);
    lit /= 16.0;
#endif
    return (vMaterial & noShadowsFlag) != 0u ? 1.0 : lit;
}

// The move, in texels, that lifts a point clear of its own surface across the filter. It scales with the texel, so it
// suits scenes of any size.
vec3 shadowOffset(Surface s, vec3 toLight) {
    float cosine = dot(s.geometryNormal, toLight);
    return s.geometryNormal * (cosine < 0.0 ? -1.0 : 1.0) * (0.3 + 1.7 * sqrt(max(1.0 - cosine * cosine, 0.0)));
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
float sunShadow(Surface s, int sun) {
    mat3 orientation = sheafLights.sunOrientations[sun];
    vec3 point = litPosition(s, orientation[2]) * orientation, lift = shadowOffset(s, orientation[2]) * orientation;
    vec3 place = vec3(0.5, 0.5, 2.0), tile = sheafLights.cascadeTiles[sun * cascadeCount].xyz;
    // From the widest to the finest, so that the finest which holds the point wins.
    for (int cascade = cascadeCount - 1; cascade >= 0; --cascade) {
        int i = sun * cascadeCount + cascade;
        vec4 scale = sheafLights.cascadeScales[i];
        vec3 candidate = (point + lift * scale.w) * scale.xyz + sheafLights.cascadeOffsets[i].xyz;
        float margin = 0.5 - 3.0 / sheafLights.cascadeTiles[i].z;
        if (abs(candidate.x - 0.5) < margin && abs(candidate.y - 0.5) < margin) {
            place = candidate;
            tile = sheafLights.cascadeTiles[i].xyz;
        }
    }
    return place.z >= 1.0 ? 1.0 : filteredShadow(place, tile);
}
#endif

#ifdef LOCAL_SHADOWS
// A view is five entries of the light table: a matrix, then its tile and the angle of one texel. A point light has six.
float localShadow(Surface s, int firstView, bool allAround, vec3 toLight, float range) {
    if (allAround) {
        vec3 reach = abs(toLight);
        int axis = reach.x >= max(reach.y, reach.z) ? 0 : reach.y >= reach.z ? 1 : 2;
        firstView += 5 * (2 * axis + (toLight[axis] > 0.0 ? 1 : 0));
    }
    mat4 toTile = mat4(tableEntry(lightTable, firstView), tableEntry(lightTable, firstView + 1),
                       tableEntry(lightTable, firstView + 2), tableEntry(lightTable, firstView + 3));
    vec4 tile = tableEntry(lightTable, firstView + 4);
    vec4 place = toTile * vec4(litPosition(s, toLight) + shadowOffset(s, toLight) * tile.w * range, 1.0);
    return filteredShadow(place.xyz / place.w, tile.xyz);
}
#endif
