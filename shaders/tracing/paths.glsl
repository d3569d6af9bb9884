// Follows a path from surface to surface.

// Sends the path on from a surface, through one of its lobes.
Path scattered(Path path, Scatterer at, vec2 where, float luck) {
    float chance = glossChance(at);
    bool isGlossy = luck < chance;
    vec3 direction = isGlossy ? glossyDirection(at, where) : matteDirection(at.normal, where);
    // What meets another facet comes out again.
    direction -= at.normal * (2.0f * min(dot(direction, at.normal), 0.0f));
    path.weight *= isGlossy ? at.gloss / chance : at.matte / (1.0f - chance);
    path.density = hasEmitters() ? max(scatterDensity(at, direction), 1e-9f) : 0.0f;
    if (!isGlossy || at.roughness > 0.3f) path.leastRoughness = 0.4f;
    path.hasAskedSky = !isGlossy;
    path.isThroughGlass = false;
    path.isStraight = false;
    path.ray = Ray(at.position, keptAbove(direction, at.flatNormal), 0.0f, endless);
    return path;
}

// Without a plain background, the environment stands behind glass where nothing was drawn.
vec3 beyondScene(Path path) {
    if (path.hasAskedSky) return vec3(0.0f);
    vec3 sky = environmentRadiance(path.ray.direction, 0.5f * path.leastRoughness);
    return path.isThroughGlass ? mix(sky, vec3(tracing.backdrop), tracing.backdrop.w) : sky;
}

// A faint path goes on only now and then, and is the stronger for it. So does one that has scattered often, since such
// light is smooth. One in a mirror seldom stops by chance, which would show as grain.
float survivalChance(Path path, int bounce) {
    if (bounce == 0) return 1.0f;
    float worth = path.leastRoughness < 0.2f ? 4.0f : bounce == 1 ? 0.9f : bounce == 2 ? 0.68f : 0.5f;
    return min(0.5f * (largest(path.weight) + luminanceOf(path.weight)) * worth, 1.0f);
}

// A translucent surface is, by chance, a matte one that faces away.
Scatterer farSideOf(Scatterer at, vec3 point) {
    return Scatterer(point - at.flatNormal * clearanceAt(point), -at.normal, -at.flatNormal, at.toEye, at.matte, vec3(0.0f), 1.0f);
}

// It starts by scattering at `at`, unless it is one through glass, which has its ray.
PathLight followPath(Path path, Scatterer at, bool asksSky, ivec2 pixel, uint index) {
    const int mostTurns = 64;
    const int extraGlassBounces = 8;
    PathLight found = noLight;
    bool isAtSurface = !path.isThroughGlass;
    int bounce = path.isThroughGlass ? 1 : 0;
    int surfacesMet = 0;
    for (int turn = 0; turn < mostTurns; ++turn) {
        // Gather the light at the surface, and leave it.
        vec4 random = randomNumbers(index, 8 * turn + 4);
        if (isAtSurface) {
            PathLight asked = askSources(at, index, bounce, bounce == 0 ? asksSky : largest(at.matte) > 0.0f);
            vec2 where = bounce == 0 ? evenPair(index, 0) : vec2(random);
            if (bounce == 0) {
                found = asked;
                found.light *= path.weight;
                if (largest(at.gloss) > 0.0f) found.direction = glossyDirection(at, where);
            } else {
                found.light += heldDown(path.weight * asked.light);
            }
            path = scattered(path, at, where, random.z);
            float survival = survivalChance(path, bounce);
            if (random.w >= survival) break;
            path.weight /= survival;
            isAtSurface = false;
            ++bounce;
        }

        // Find the next one.
        Ray ray = sectioned(path.ray);
        if (path.isStraight) ray = endedAtPicture(ray, pixel);
        RayHit hit = traceRay(ray, false);
        if (path.isStraight && (hit.instance < 0 || hit.isSolid)) {
            vec4 behind = solidLightAt(pixel);
            found.light += path.weight * (vec3(behind) + (1.0f - behind.w) * beyondScene(path));
            break;
        }
        if (hit.instance < 0) {
            found.escapes = surfacesMet == 0 && !path.isThroughGlass;
            if (!found.escapes) found.light += heldDown(path.weight * beyondScene(path));
            break;
        }
        vec3 point = ray.origin + ray.direction * hit.distance;
        RaySurface surface = surfaceAt(hit, ray.direction);
        vec4 luck = randomNumbers(index, 8 * turn + 5);
        if (luck.x >= surface.alpha) {
            path.ray.start = hit.distance + clearanceAt(point);
            continue;
        }
        if (largest(path.absorption) > 0.0f) path.weight *= exp(-path.absorption * hit.distance);
        if (surfacesMet == 0) found.distance = hit.distance;
        ++surfacesMet;

        // See what it does to the path.
        bool isGlass = luck.y < surface.transmission * (1.0f - surface.metallic);
        vec4 shown = path.isThroughGlass && !isGlass ? pictured(point, surface.flatNormal) : vec4(0.0f);
        if (shown.w > 0.99f) {
            found.light += path.weight * vec3(shown);
            break;
        }
        found.light += path.weight * metGlow(path, surface, hit.distance);
        if (isGlass) {
            path = pastGlass(path, point, surface, vec3(luck.z, luck.w, surfacesMet == 1 ? evenPair(index, 1).x : random.x));
            if (surfacesMet > tracing.bounces + extraGlassBounces) break;
            continue;
        }
        at = scattererAt(point, -ray.direction, surface, path.leastRoughness);
        if (luck.z < surface.translucency) at = farSideOf(at, point);
        if (bounce > tracing.bounces || largest(at.matte + at.gloss) <= 0.0f) break;
        isAtSurface = true;
    }
    return found;
}
