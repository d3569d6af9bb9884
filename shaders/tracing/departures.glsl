// How a path leaves the surface that a pixel shows.

struct Departure {
    Path path;
    Scatterer at;
};

Departure departureOf(vec3 weight, Scatterer at) {
    Ray none = Ray(at.position, at.normal, 0.0f, 0.0f);
    return Departure(Path(none, weight, vec3(0.0f), 0.0f, 0.0f, false, false, false), at);
}

Departure intoReflection(ivec2 pixel, SeenSurface seen, vec3 toEye) {
    return departureOf(vec3(1.0f), Scatterer(startOfRays(pixel, seen, 1.0f), seen.mirrorNormal, seen.flatNormal, toEye,
                                             vec3(0.0f), vec3(1.0f), seen.roughness));
}

Departure throughGlass(Departure departure, SeenSurface seen, uint index) {
    Scatterer at = departure.at;
    Path path = departure.path;
    float ior = seen.ior;
    if (seen.dispersion > 0.0f) {
        // Each path takes one colour. Only this boundary tells them apart, so it spreads them as both would.
        int color = int(index % 3u);
        ior += (ior - 1.0f) * 0.05f * seen.dispersion * float(color - 1);
        path.weight *= vec3(color == 0 ? 3.0f : 0.0f, color == 1 ? 3.0f : 0.0f, color == 2 ? 3.0f : 0.0f);
    }
    vec3 facet = visibleFacet(seen.mirrorNormal, at.toEye, seen.roughness, evenPair(index, 0));
    bool isVolume = seen.thickness > 0.0f;
    vec3 direction = isVolume ? refractedDirection(at.toEye, facet, max(ior, 1.0f))
                              : directionThroughWall(at.toEye, seen.mirrorNormal, facet, ior);
    path.ray = Ray(at.position, keptAbove(direction, -seen.flatNormal), 0.0f, endless);
    path.absorption = isVolume ? seen.absorption : vec3(0.0f);
    path.leastRoughness = min(seen.roughness, 0.4f);
    path.isThroughGlass = true;
    path.isStraight = !isVolume && seen.roughness < 0.06f;
    return Departure(path, at);
}

// Into the body: scattered back, scattered on the far side, or let through, by chance.
Departure intoBody(ivec2 pixel, SeenSurface seen, vec3 toEye, uint index) {
    float luck = evenPair(index, 2).y;
    float through = luminanceOf(seen.transmitted);
    float beyond = luminanceOf(seen.translucent);
    bool isThrough = luck < through;
    bool isBeyond = !isThrough && luck < through + beyond;
    vec3 share = isThrough ? seen.transmitted : isBeyond ? seen.translucent : max(1.0f - seen.transmitted - seen.translucent, 0.0f);

    float side = isThrough || isBeyond ? -1.0f : 1.0f;
    vec3 start = startOfRays(pixel, seen, side) - seen.flatNormal * (isBeyond ? seen.thickness : 0.0f);
    Departure departure = departureOf(withLuminanceOne(share), Scatterer(start, seen.normal * side, seen.flatNormal * side,
                                                                         toEye, vec3(1.0f), vec3(0.0f), 1.0f));
    if (isThrough) return throughGlass(departure, seen, index);
    return departure;
}

Departure departureOf(bool isBody, ivec2 pixel, SeenSurface seen, vec3 toEye, uint index) {
    if (isBody) return intoBody(pixel, seen, toEye, index);
    return intoReflection(pixel, seen, toEye);
}
