// The light of one pixel's two lobes, from a few paths each.

const vec4 inTheOpen = vec4(0.0f, 0.0f, 0.0f, 1.0f);

struct PixelLight {
    TracedLight light; // In units.
    float distance;    // To what it reflects.
};

// How many paths a pixel spends on each lobe.
struct PathCounts {
    int body;
    int reflection;
};

// Whether the body lets light through as well as scattering it back.
bool hasMixedBody(SeenSurface seen) { return largest(seen.transmitted + seen.translucent) > 0.0f; }

// Paths go where they show. A wide, faint reflection gets what the body does, and a metal's gets the body's paths.
PathCounts pathCountsFor(SeenSurface seen) {
    PathCounts counts = PathCounts(tracing.paths, tracing.paths);
    bool isFaint = seen.reflectedShare < 0.25f;
    bool isLikeBody = isFaint && seen.roughness > 0.6f && !hasMixedBody(seen) && tracing.tracesIndirectLight != 0;
    if (isFaint && seen.roughness > 0.3f) counts.reflection = 1;
    if (isLikeBody || tracing.tracesReflections == 0) counts.reflection = 0;
    if (seen.reflectedShare > 0.99f && counts.reflection > 0) counts = PathCounts(0, 2 * tracing.paths);
    if (tracing.tracesIndirectLight == 0 && largest(seen.transmitted) <= 0.0f) counts.body = 0;
    return counts;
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

// The means over a pixel's paths.
struct PathMeans {
    vec4 body;
    vec3 bodyBounces;
    // For the reflection: what has bounced, the environment as seen and as if open, and the estimate of glossy_sky.glsl.
    vec3 bounces;
    vec3 seenSky;
    vec3 openSky;
    vec3 trueSky;
    float nearness; // One over the distance to what it shows.
};

PathMeans followPaths(ivec2 texel, SeenSurface seen, vec3 toEye, PathCounts counts) {
    // The reflection shares the body's rays at the environment, unless there are none that serve.
    bool needsTrueSky = glossySkyShare(seen) > 0.0f;
    bool canShare = counts.body > 0 && !hasMixedBody(seen) && dot(seen.normal, seen.mirrorNormal) > 0.99f;
    vec2 skyRays = vec2(float(canShare ? counts.body : counts.reflection), float(counts.reflection));
    float matteLight = needsTrueSky ? luminanceOf(environmentRadiance(seen.mirrorNormal, 1.0f)) : 0.0f;

    PathMeans means = PathMeans(vec4(0.0f), vec3(0.0f), vec3(0.0f), vec3(0.0f), vec3(0.0f), vec3(0.0f), 0.0f);
    ivec2 pixel = tracedPixel(texel);
    uint first = firstSampleOf(texel);
    for (int i = 0; i < counts.body + counts.reflection; ++i) {
        bool isBody = i < counts.body;
        // With another number of paths than the body, the reflection still takes samples that follow each other.
        uint index = isBody ? first + uint(i) : first / uint(tracing.paths) * uint(counts.reflection) + uint(i - counts.body);
        Departure departure = departureOf(isBody, pixel, seen, toEye, index);
        PathLight found = followPath(departure.path, departure.at, isBody || (needsTrueSky && !canShare), pixel, index);

        if (needsTrueSky && (canShare || !isBody)) means.trueSky += glossySky(found, !isBody, seen, toEye, matteLight, skyRays);
        float share = 1.0f / float(isBody ? counts.body : counts.reflection);
        if (isBody) {
            means.body += bodyLight(found, departure, hasMixedBody(seen)) * share;
            means.bodyBounces += found.light * share;
        } else {
            vec3 sky = (environmentRadiance(found.direction, 0.5f * seen.roughness) + 1e-12f) * share;
            means.bounces += found.light * share;
            means.openSky += sky;
            if (found.escapes) means.seenSky += sky;
            means.nearness += share / max(found.distance, 1e-9f);
        }
    }
    return means;
}

PixelLight tracePixel(ivec2 texel, SeenSurface seen) {
    if (!seen.isLit) return PixelLight(TracedLight(inTheOpen, inTheOpen), 0.0f);
    vec3 toEye = towardsEye(offsetFromEye(vec2(tracedPixel(texel)) + 0.5f, seen.depth));
    PathCounts counts = pathCountsFor(seen);
    PathMeans means = followPaths(texel, seen, toEye, counts);

    vec4 body = counts.body > 0 ? means.body : inTheOpen;
    vec4 reflection = largest(seen.transmitted) > 0.0f ? inTheOpen : body;
    if (counts.reflection > 0) {
        float openness = luminanceOf(means.seenSky) / luminanceOf(means.openSky);
        reflection = vec4(means.bounces + means.seenSky - means.openSky * openness, openness);
        if (counts.body == 0 && tracing.tracesIndirectLight != 0) body = reflection;
    }
    if (glossySkyShare(seen) > 0.0f) {
        vec3 whole = means.trueSky + (counts.reflection > 0 ? means.bounces : means.bodyBounces);
        vec4 corrected = vec4(whole - roundLobeSky(seen, toEye) * reflection.w, reflection.w);
        reflection = mix(reflection, corrected, glossySkyShare(seen));
    }

    vec4 toUnits = vec4(vec3(1.0f / tracing.unit), 1.0f);
    return PixelLight(TracedLight(body * toUnits, reflection * toUnits), counts.reflection > 0 ? 1.0f / means.nearness : 0.0f);
}

// What history.frag needs beside the light: the surface that it is for, and how far its reflection is, in its depths.
uvec4 sampleFacts(SurfaceTexels texels, SeenSurface seen, float distance) {
    float depths = min(distance / max(seen.depth, 1e-20f), 1000.0f);
    return uvec4(seen.isLit ? texels.place.x : 0u, texels.place.y, floatBitsToUint(depths), 0u);
}
