// Follows one path of light backwards from the surface that a pixel shows.
//
// Lamps and the environment are asked for their light at each matte surface on the way, so a path that leaves such a
// surface and meets the sky adds nothing. Glowing surfaces are both asked and met, and the two ways are weighed by how
// likely each is to find them.

struct Path {
    Ray ray;
    vec3 weight;          // The share of each colour that gets from here to the pixel.
    vec3 absorption;      // Of the volume that the ray is in.
    float density;        // Of directions around the ray's. 0 if no glowing surface was asked at its start.
    float leastRoughness; // The blur that it has gathered.
    bool hasAskedSky;
    bool isThroughGlass; // It has met nothing else, so it may find the picture of what is solid.
    bool isStraight;     // And it is still the pixel's own ray.
};

struct PathLight {
    vec3 light; // All but what comes straight from the environment to the first surface.
    // The first surface's ray at the environment: its direction, the colour there with a luminance of 1, and what
    // arrives of that.
    vec3 skyDirection;
    vec3 skyColor;
    vec3 sky;
    // The path's first ray: its direction, whether it met nothing, and else how far it went.
    vec3 direction;
    bool escapes;
    float distance;
};

const PathLight noLight = PathLight(vec3(0.0f), vec3(0.0f), vec3(0.0f), vec3(0.0f), vec3(0.0f), false, endless);

vec3 withLuminanceOne(vec3 light) { return (light + 1e-12f) / (luminanceOf(light) + 1e-12f); }

// Its illuminance is weighed against the chance that a path meets the same point.
Arrival glowArrival(Scatterer at, vec3 random) {
    EmitterPoint point = pointOnEmitter(random);
    vec3 offset = point.position - at.position;
    float distance = max(length(offset), 1e-9f);
    vec3 toLight = offset / distance;
    float facing = -dot(point.normal, toLight);
    if (point.isDoubleSided) facing = abs(facing);
    bool isKept = sectioned(Ray(point.position, toLight, 0.0f, 0.0f)).start <= 0.0f &&
                  sectioned(Ray(point.position, toLight, 0.0f, 0.0f)).end >= 0.0f;
    if (facing <= 1e-6f || !isKept) return Arrival(toLight, 0.0f, vec3(0.0f), 0.0f);
    float density = point.density * distance * distance / facing;
    return Arrival(toLight, distance - 2.0f * clearanceAt(point.position) / facing,
                   point.emissive / max(density + scatterDensity(at, toLight), 1e-20f), 0.0f);
}

// One sun, one other lamp, one direction of the environment and one glowing point. It is a loop so that a shader holds
// the code for their rays once. The lit shaders add the lamps of the first surface.
PathLight askSources(Scatterer at, uint index, int bounce, bool asksSky) {
    const int sun = 0;
    const int sky = 2;
    const int glow = 3;
    PathLight asked = noLight;
    vec4 luck = randomNumbers(index, 8 * bounce + 6);
    for (int source = bounce == 0 ? sky : sun; source <= glow; ++source) {
        int lamps = source == sun ? tracing.sunCount : tracing.lampCount - tracing.sunCount;
        bool exists = source == sky ? tracing.hasSky != 0 && asksSky : source == glow ? hasEmitters() : lamps > 0;
        float chance = bounce == 0 ? 1.0f : tracing.askChances[source];
        if (!exists || luck[source] >= chance) continue;

        vec4 random = randomNumbers(index, 8 * bounce + source);
        Arrival arrival = Arrival(at.normal, endless, vec3(1.0f), 0.0f);
        if (source == sky)
            arrival.toLight = skyDirection(at.normal, evenPair(index, bounce == 0 ? 1 : 2).x, random);
        else if (source == glow)
            arrival = glowArrival(at, bounce == 0 ? vec3(evenPair(index, 1).y, evenPair(index, 2)) : vec3(random));
        else
            arrival = chosenLamp(source == sun ? 0 : tracing.sunCount, lamps, at.position, at.normal, random);

        vec3 light = source == sky ? vec3(1.0f) : arrival.illuminance * reflectedShare(at, arrival.toLight, arrival.spread);
        if (largest(light) <= 0.0f) continue;
        light *= transmittance(at.position, keptAbove(arrival.toLight, at.flatNormal), arrival.distance);
        if (source == sky && (bounce == 0 || largest(light) > 0.0f)) {
            vec3 color = withLuminanceOne(environmentRadiance(arrival.toLight, 0.2f));
            if (bounce == 0) asked = PathLight(asked.light, arrival.toLight, color, color * light, vec3(0.0f), false, endless);
            light *= bounce == 0 ? vec3(0.0f) : color * at.matte * luminanceOf(environmentRadiance(at.normal, 1.0f));
        }
        if (bounce > 0) noteAnswer(source, luminanceOf(light), chance);
        asked.light += light / chance;
    }
    return asked;
}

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

// Sends it on from glass, by which it is reflected or let through.
Path pastGlass(Path path, vec3 point, RaySurface glass, vec3 random) {
    vec3 toEye = -path.ray.direction;
    vec3 facet = visibleFacet(glass.normal, toEye, glass.roughness, vec2(random));
    bool leaves = glass.isVolume && !glass.isFront;
    float ratio = leaves ? 1.0f / glass.ior : glass.ior;
    // The pixel's own ray loses what is reflected and goes on, so that pane behind pane has no noise.
    float reflected = boundaryReflectance(max(dot(facet, toEye), 0.0f), ratio);
    bool isReflected = random.z < reflected;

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

// Without a plain background, the environment stands behind glass where nothing was drawn.
vec3 beyondScene(Path path) {
    if (path.hasAskedSky) return vec3(0.0f);
    vec3 sky = environmentRadiance(path.ray.direction, 0.5f * path.leastRoughness);
    return path.isThroughGlass ? mix(sky, vec3(tracing.backdrop), tracing.backdrop.w) : sky;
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

// The glow that a path meets, less what asking for it has given.
vec3 metGlow(Path path, RaySurface surface, float distance) {
    if (!surface.isFront && !surface.isDoubleSided) return vec3(0.0f);
    if (path.density <= 0.0f) return surface.emissive;
    float asked = surface.emitterDensity * distance * distance / max(-dot(surface.flatNormal, path.ray.direction), 1e-6f);
    return surface.emissive * (path.density / (path.density + asked));
}

vec3 heldDown(vec3 light) { return light * min(tracing.brightest / max(largest(light), 1e-30f), 1.0f); }

// It starts by scattering at `at`, unless it is one through glass, which has its ray.
PathLight followPath(Path path, Scatterer at, bool asksSky, ivec2 pixel, uint index) {
    PathLight found = noLight;
    bool isAtSurface = !path.isThroughGlass;
    int bounce = path.isThroughGlass ? 1 : 0;
    int met = 0;
    float worth = 1.2f;
    for (int turn = 0; turn < 64; ++turn) {
        vec4 random = randomNumbers(index, 8 * turn + 4);
        if (isAtSurface) {
            PathLight asked = askSources(at, index, bounce, bounce == 0 ? asksSky : largest(at.matte) > 0.0f);
            vec3 light = found.light + (bounce == 0 ? path.weight * asked.light : heldDown(path.weight * asked.light));
            vec2 where = bounce == 0 ? evenPair(index, 0) : vec2(random);
            if (bounce == 0) found = asked;
            if (bounce == 0 && largest(at.gloss) > 0.0f) found.direction = glossyDirection(at, where);
            found.light = light;
            path = scattered(path, at, where, random.z);

            // A faint path goes on only now and then, and is the stronger for it. So does one that has scattered
            // often, since such light is smooth. A mirror's never stops by chance, which would show as grain.
            if (bounce > 0 && path.hasAskedSky) worth = max(worth * 0.75f, 0.3f);
            float strength = 0.5f * (largest(path.weight) + luminanceOf(path.weight));
            float survival = bounce == 0 ? 1.0f : min(strength * (path.leastRoughness < 0.2f ? 4.0f : worth), 1.0f);
            if (random.w >= survival) break;
            path.weight /= survival;
            isAtSurface = false;
            ++bounce;
        }

        Ray ray = sectioned(path.ray);
        if (path.isStraight && solidDepthAt(pixel) > 0.0f) {
            vec3 solid = vec3(tracing.eye) + offsetFromEye(vec2(pixel) + 0.5f, solidDepthAt(pixel));
            ray.end = min(ray.end, dot(solid - ray.origin, ray.direction));
        }
        RayHit hit = traceRay(ray, false);
        if (path.isStraight && (hit.instance < 0 || hit.isSolid)) {
            vec4 behind = solidLightAt(pixel);
            found.light += path.weight * (vec3(behind) + (1.0f - behind.w) * beyondScene(path));
            break;
        }
        if (hit.instance < 0) {
            found.escapes = met == 0 && !path.isThroughGlass;
            if (!found.escapes && !path.hasAskedSky) found.light += heldDown(path.weight * beyondScene(path));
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
        if (met == 0) found.distance = hit.distance;
        ++met;

        // A ray that comes through a cut and meets a solid from inside has met the cut's face.
        if (ray.start > path.ray.start && !surface.isFront && surface.transmission <= 0.0f) {
            point = ray.origin + ray.direction * ray.start;
            for (int i = 0; i < tracing.sectionCount; ++i)
                if (dot(tracing.sectionPlanes[i], vec4(point, 1.0f)) < clearanceAt(point))
                    surface.flatNormal = -vec3(tracing.sectionPlanes[i]);
            surface.normal = surface.flatNormal;
        }

        bool isGlass = luck.y < surface.transmission * (1.0f - surface.metallic);
        vec4 shown = path.isThroughGlass && !isGlass ? pictured(point, surface.flatNormal) : vec4(0.0f);
        if (shown.w > 0.99f) {
            found.light += path.weight * vec3(shown);
            break;
        }
        found.light += path.weight * metGlow(path, surface, hit.distance);
        if (isGlass) {
            path = pastGlass(path, point, surface, vec3(luck.z, luck.w, met == 1 ? evenPair(index, 1).x : random.x));
            if (met > tracing.bounces + 8) break;
            continue;
        }

        if (bounce > tracing.bounces) break;
        at = scattererAt(point, -ray.direction, surface, path.leastRoughness);
        // A translucent surface is, by chance, a matte one that faces away.
        if (luck.z < surface.translucency)
            at = Scatterer(point - at.flatNormal * clearanceAt(point), -at.normal, -at.flatNormal, at.toEye, at.matte,
                           vec3(0.0f), 1.0f);
        if (largest(at.matte + at.gloss) <= 0.0f) break;
        isAtSurface = true;
    }
    return found;
}
