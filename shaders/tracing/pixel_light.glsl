// The light of one pixel's two lobes, from a few paths each.

struct PixelLight {
    TracedLight light; // In units.
    float distance;    // To what it reflects.
};

// How a path starts.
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
        // Each path takes one colour. Its index counts where the path enters, and for the way out too.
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

// A matte path's light, in the form that `TracedLight` has.
vec4 bodyLight(PathLight found, Departure departure, bool isMixed) {
    if (tracing.hasSky == 0 || departure.path.isThroughGlass) return vec4(found.light, 0.0f);
    vec3 open = environmentRadiance(departure.at.normal, 1.0f);
    if (isMixed) return vec4(found.light + departure.path.weight * found.sky * luminanceOf(open), 0.0f);

    // The part of the sky that is seen may have another colour than the whole. The second term averages to nothing,
    // and takes away the first one's noise in the open.
    float openness = luminanceOf(found.sky);
    vec3 hue = withLuminanceOne(open);
    vec3 shift = found.sky - hue * openness - (found.escapes ? found.skyColor - hue : vec3(0.0f));
    return vec4(found.light + shift * luminanceOf(open), openness);
}

PixelLight tracePixel(ivec2 texel, SeenSurface seen) {
    const vec4 inTheOpen = vec4(0.0f, 0.0f, 0.0f, 1.0f);
    if (!seen.isLit) return PixelLight(TracedLight(inTheOpen, inTheOpen), 0.0f);
    ivec2 pixel = tracedPixel(texel);
    vec3 toEye = towardsEye(offsetFromEye(vec2(pixel) + 0.5f, seen.depth));
    bool isMixed = largest(seen.transmitted + seen.translucent) > 0.0f;

    // Paths go where they show. A wide, faint reflection gets what the body does.
    bool isFaint = seen.reflectedShare < 0.25f;
    int glossPaths = isFaint && seen.roughness > 0.3f ? (tracing.paths + 3) / 4 : tracing.paths;
    if (isFaint && seen.roughness > 0.6f && !isMixed && tracing.tracesIndirectLight != 0) glossPaths = 0;
    if (tracing.tracesReflections == 0) glossPaths = 0;
    int bodyPaths = seen.reflectedShare > 0.99f && glossPaths > 0 ? 0 : tracing.paths;
    if (tracing.tracesIndirectLight == 0 && largest(seen.transmitted) <= 0.0f) bodyPaths = 0;

    // The reflection shares the body's rays at the environment, unless there are none that serve.
    float skyShare = glossySkyShare(seen);
    bool hasOwnSkyRays = skyShare > 0.0f && (bodyPaths == 0 || isMixed || dot(seen.normal, seen.mirrorNormal) < 0.99f);
    vec2 counts = vec2(hasOwnSkyRays ? glossPaths : bodyPaths, glossPaths);
    float matteLight = skyShare > 0.0f ? luminanceOf(environmentRadiance(seen.mirrorNormal, 1.0f)) : 0.0f;

    vec4 body = vec4(0.0f);
    vec3 bodyBounces = vec3(0.0f);
    // For the reflection: what has bounced, the environment as seen and as if open, and the estimate of glossy_sky.glsl.
    vec3 bounces = vec3(0.0f);
    vec3 seenSky = vec3(0.0f);
    vec3 openSky = vec3(0.0f);
    vec3 trueSky = vec3(0.0f);
    float nearness = 0.0f;
    uint first = firstSampleOf(texel);
    for (int i = 0; i < bodyPaths + glossPaths; ++i) {
        bool isBody = i < bodyPaths;
        // With fewer paths than the body, the reflection still takes samples that follow each other.
        uint index = isBody ? first + uint(i) : first / uint(tracing.paths / glossPaths) + uint(i - bodyPaths);
        Departure departure = isBody ? intoBody(pixel, seen, toEye, index) : intoReflection(pixel, seen, toEye);
        PathLight found = followPath(departure.path, departure.at, isBody || hasOwnSkyRays, pixel, index);

        if (skyShare > 0.0f && !(isBody && hasOwnSkyRays)) trueSky += glossySky(found, !isBody, seen, toEye, matteLight, counts);
        if (isBody) {
            body += bodyLight(found, departure, isMixed);
            bodyBounces += found.light;
        } else {
            vec3 sky = environmentRadiance(found.direction, 0.5f * seen.roughness) + 1e-12f;
            bounces += found.light;
            openSky += sky;
            seenSky += found.escapes ? sky : vec3(0.0f);
            nearness += 1.0f / max(found.distance, 1e-9f);
        }
    }

    body = bodyPaths > 0 ? body / float(bodyPaths) : inTheOpen;
    vec4 reflection = largest(seen.transmitted) > 0.0f ? inTheOpen : body;
    vec3 bounced = bodyBounces / float(max(bodyPaths, 1));
    if (glossPaths > 0) {
        float openness = luminanceOf(seenSky) / luminanceOf(openSky);
        bounced = bounces / float(glossPaths);
        reflection = vec4(bounced + (seenSky - openSky * openness) / float(glossPaths), openness);
    }
    if (bodyPaths == 0 && tracing.tracesIndirectLight != 0) body = reflection;
    if (skyShare > 0.0f)
        reflection = mix(reflection, vec4(bounced + trueSky - roundLobeSky(seen, toEye) * reflection.w, reflection.w), skyShare);

    vec4 toUnits = vec4(vec3(1.0f / tracing.unit), 1.0f);
    return PixelLight(TracedLight(body * toUnits, reflection * toUnits), float(glossPaths) / max(nearness, 1e-30f));
}

// What history.frag needs beside the light: the surface that it is for, and how far its reflection is, in its depths.
uvec4 sampleFacts(SurfaceTexels texels, SeenSurface seen, float distance) {
    float depths = min(distance / max(seen.depth, 1e-20f), 1000.0f);
    return uvec4(seen.isLit ? texels.place.x : 0u, texels.place.y, floatBitsToUint(depths), 0u);
}
