// Paths through glass. What they find behind it is taken from the picture where that shows it, with all of its material
// and no noise.

// Sends a path on from glass, by which it is reflected or let through.
Path pastGlass(Path path, vec3 point, RaySurface glass, vec3 random) {
    vec3 toEye = -path.ray.direction;
    vec3 facet = visibleFacet(glass.normal, toEye, glass.roughness, vec2(random));
    bool leaves = glass.isVolume && !glass.isFront;
    float ratio = leaves ? 1.0f / glass.ior : glass.ior;
    bool isReflected = random.z < boundaryReflectance(max(dot(facet, toEye), 0.0f), ratio);

    vec3 side = isReflected ? glass.flatNormal : -glass.flatNormal;
    vec3 direction = isReflected      ? reflect(-toEye, facet)
                     : glass.isVolume ? refractedDirection(toEye, facet, ratio)
                                      : directionThroughWall(toEye, glass.normal, facet, glass.ior);
    if (!isReflected && !leaves) path.weight *= glass.baseColor;
    if (!isReflected && glass.isVolume) path.absorption = leaves ? vec3(0.0f) : glass.absorption;
    // Rays to the sources go straight through glass, and miss only what it reflects from outside.
    if (isReflected && !leaves) {
        path.hasAskedSky = false;
        path.density = 0.0f;
    }
    path.isStraight = path.isStraight && dot(direction, toEye) < -0.999999f;
    path.ray = Ray(point + side * clearanceAt(point), keptAbove(direction, side), 0.0f, endless);
    return path;
}

// The picture of what is solid, as solid_picture.frag leaves it. The light is premultiplied.
float solidDepthAt(ivec2 pixel) { return uintBitsToFloat(solidTexel(pixel).x); }

vec4 solidLightAt(ivec2 pixel) {
    uvec4 texel = solidTexel(pixel);
    return fromHalves(uvec4(texel.y, texel.y >> 16u, texel.z, texel.z >> 16u)) * vec4(vec3(tracing.unit), 1.0f);
}

// The light of a solid point, from the picture, where it has all of its material. Its alpha is 0 if that hides it.
vec4 pictured(vec3 point, vec3 flatNormal) {
    vec3 place = placeOf(point);
    bool isInside = place.z > 0.0f && place.x >= 0.0f && place.y >= 0.0f && place.x < float(tracing.size.x) &&
                    place.y < float(tracing.size.y);
    float facing = dot(flatNormal, towardsEye(point - vec3(tracing.eye)));
    if (!isInside || facing <= 0.0f) return vec4(0.0f);
    ivec2 pixel = ivec2(vec2(place));
    bool isSame = abs(solidDepthAt(pixel) - place.z) * max(facing, 0.1f) < 1.5f * pixelWidthAt(place.z);
    return isSame ? solidLightAt(pixel) : vec4(0.0f);
}

// The pixel's own ray ends where the picture has something, even a line or a billboard, which rays do not hit.
Ray endedAtPicture(Ray ray, ivec2 pixel) {
    float depth = solidDepthAt(pixel);
    vec3 solid = vec3(tracing.eye) + offsetFromEye(vec2(pixel) + 0.5f, depth);
    if (depth > 0.0f) ray.end = min(ray.end, dot(solid - ray.origin, ray.direction));
    return ray;
}
