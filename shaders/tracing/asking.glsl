// At each surface, a path asks the sources for their light: one sun, one other lamp, one direction of the environment
// and one glowing point. So a path that leaves a matte surface and meets the sky adds nothing. Glowing surfaces are both
// asked and met, and the two ways are weighed by how likely each is to find them.

// The order of `askChances`.
const int sunSource = 0;
const int lampSource = 1;
const int skySource = 2;
const int glowSource = 3;

bool hasSource(int source, bool asksSky) {
    if (source == sunSource) return tracing.sunCount > 0;
    if (source == lampSource) return tracing.lampCount > tracing.sunCount;
    return source == skySource ? tracing.hasSky != 0 && asksSky : hasEmitters();
}

Arrival glowArrival(Scatterer at, vec3 random) {
    EmitterPoint point = pointOnEmitter(random);
    vec3 offset = point.position - at.position;
    float distance = max(length(offset), 1e-9f);
    vec3 toLight = offset / distance;
    float facing = -dot(point.normal, toLight);
    if (point.isDoubleSided) facing = abs(facing);
    Ray kept = sectioned(Ray(point.position, toLight, 0.0f, 0.0f));
    if (facing <= 1e-6f || kept.start > kept.end) return Arrival(toLight, 0.0f, vec3(0.0f), 0.0f);

    float density = point.density * distance * distance / facing;
    return Arrival(toLight, distance - 2.0f * clearanceAt(point.position) / facing,
                   point.emissive / max(density + scatterDensity(at, toLight), 1e-20f), 0.0f);
}

// The glow that a path meets, less what asking for it has given.
vec3 metGlow(Path path, RaySurface surface, float distance) {
    if (!surface.isFront && !surface.isDoubleSided) return vec3(0.0f);
    if (path.density <= 0.0f) return surface.emissive;
    float facing = max(-dot(surface.flatNormal, path.ray.direction), 1e-6f);
    return surface.emissive * (path.density / (path.density + surface.emitterDensity * distance * distance / facing));
}

vec3 skyColorTowards(vec3 direction) { return withLuminanceOne(environmentRadiance(direction, 0.2f)); }

Arrival arrivalFrom(int source, Scatterer at, uint index, int bounce) {
    vec4 random = randomNumbers(index, 8 * bounce + source);
    if (source == skySource)
        return Arrival(skyDirection(at.normal, evenPair(index, bounce == 0 ? 1 : 2).x, random), endless, vec3(1.0f), 0.0f);
    if (source == glowSource) return glowArrival(at, bounce == 0 ? vec3(evenPair(index, 1).y, evenPair(index, 2)) : vec3(random));
    int first = source == sunSource ? 0 : tracing.sunCount;
    int end = source == sunSource ? tracing.sunCount : tracing.lampCount;
    return chosenLamp(first, end - first, at.position, at.normal, random);
}

// It is a loop so that a shader holds the code for the rays once. The lit shaders add the first surface's lamps.
PathLight askSources(Scatterer at, uint index, int bounce, bool asksSky) {
    PathLight asked = noLight;
    vec4 luck = randomNumbers(index, 8 * bounce + 6);
    for (int source = bounce == 0 ? skySource : sunSource; source <= glowSource; ++source) {
        float chance = tracing.askChances[source];
        // What the first surface misses shows most.
        if (bounce == 0) chance = source == skySource ? 1.0f : min(4.0f * chance, 1.0f);
        if (!hasSource(source, asksSky) || luck[source] >= chance) continue;

        Arrival arrival = arrivalFrom(source, at, index, bounce);
        vec3 light = arrival.illuminance;
        if (source != skySource) light *= reflectedShare(at, arrival.toLight, arrival.spread);
        if (largest(light) <= 0.0f) continue;
        light *= transmittance(at.position, keptAbove(arrival.toLight, at.flatNormal), arrival.distance);

        if (source == skySource && bounce == 0) {
            asked.skyDirection = arrival.toLight;
            asked.skyColor = skyColorTowards(arrival.toLight);
            asked.sky = asked.skyColor * light;
            continue;
        }
        if (source == skySource && largest(light) > 0.0f)
            light *= at.matte * skyColorTowards(arrival.toLight) * luminanceOf(environmentRadiance(at.normal, 1.0f));
        if (bounce > 0) noteAnswer(source, luminanceOf(light), chance);
        asked.light += light / chance;
    }
    return asked;
}
