// The shadows of one pixel: of the three lamps that light it most, and of all the others together.

float lampStrength(Arrival arrival, SeenSurface seen) {
    float cosine = max(dot(arrival.toLight, seen.normal), dot(arrival.toLight, seen.mirrorNormal));
    return luminanceOf(arrival.illuminance) * max((seen.isLitFromBehind ? abs(cosine) : cosine) + arrival.spread + 0.02f, 0.0f);
}

float lampStrength(int lamp, vec3 point, SeenSurface seen) { return lampStrength(lampArrival(lamp, point, vec2(0.0f)), seen); }

// The lamp at which the strengths of all but `strongest` add up to `strength`.
int otherLamp(vec3 point, SeenSurface seen, ivec3 strongest, float strength) {
    int found = 0;
    for (int lamp = 0; lamp < tracing.lampCount && strength > 0.0f; ++lamp) {
        if (lamp == strongest.x || lamp == strongest.y || lamp == strongest.z) continue;
        strength -= lampStrength(lamp, point, seen);
        found = lamp;
    }
    return found;
}

uvec4 traceShadows(ivec2 pixel, SeenSurface seen) {
    vec3 point = startOfRays(pixel, seen, 1.0f);
    ivec3 strongest = ivec3(-1);
    vec3 strengths = vec3(0.0f);
    float rest = 0.0f;
    for (int lamp = 0; lamp < tracing.lampCount; ++lamp) {
        float strength = lampStrength(lamp, point, seen);
        rest += min(strength, strengths.z);
        if (strength <= strengths.z) continue;
        strongest = strength > strengths.x   ? ivec3(lamp, strongest.x, strongest.y)
                    : strength > strengths.y ? ivec3(strongest.x, lamp, strongest.y)
                                             : ivec3(strongest.x, strongest.y, lamp);
        strengths = max(vec3(strength, min(strength, strengths.x), min(strength, strengths.y)), strengths);
    }

    uvec4 slots = uvec4(0u);
    uint first = firstSampleOf(pixel);
    for (int slot = 0; slot < 4; ++slot) {
        bool isRest = slot == 3;
        int lamp = isRest ? 0 : strongest[slot];
        if (isRest ? rest <= 0.0f : lamp < 0) continue;
        // A small lamp's penumbra is narrow, and needs few rays.
        float spread = isRest ? 1.0f : lampArrival(lamp, point, vec2(0.0f)).spread;
        int rays = clamp(int(spread * 200.0f * float(tracing.shadowRays) + 0.99f), 1, tracing.shadowRays);

        vec4 sum = vec4(0.0f);
        for (int i = 0; i < rays; ++i) {
            uint index = first / uint(tracing.paths) * uint(rays) + uint(i);
            if (isRest) lamp = otherLamp(point, seen, strongest, rest * max(evenPair(index, 1).x, 1e-6f));
            Arrival arrival = lampArrival(lamp, point, evenPair(index, 0) * 2.0f - 1.0f);
            float side = seen.isLitFromBehind && dot(arrival.toLight, seen.normal) < 0.0f ? -1.0f : 1.0f;
            // What shines through a translucent volume enters it on the far side.
            float inside = side < 0.0f && largest(seen.translucent) > 0.0f ? seen.thickness : 0.0f;
            vec3 start = startOfRays(pixel, seen, side) + arrival.toLight * inside;
            arrival.spread = 0.0f;
            float weight = isRest ? 1.0f : lampStrength(arrival, seen) + 1e-30f;
            vec3 arriving = transmittance(start, keptAbove(arrival.toLight, seen.flatNormal * side), arrival.distance - inside);
            sum += vec4(arriving, 1.0f) * weight;
        }
        slots[slot] = packShadow(lampNumber(lamp), vec3(sum) / sum.w);
    }
    return slots;
}
