// What stands in a ray's way.

// The part of a ray that the section planes keep. A face that lies in a plane is not in it.
Ray sectioned(Ray ray) {
    for (int i = 0; i < tracing.sectionCount; ++i) {
        float kept = dot(tracing.sectionPlanes[i], vec4(ray.origin, 1.0f)) - tracing.leastOffset;
        float rate = dot(vec3(tracing.sectionPlanes[i]), ray.direction);
        float crossing = -kept / (abs(rate) < 1e-12f ? 1e-12f : rate);
        if (rate <= -1e-12f)
            ray.end = min(ray.end, crossing);
        else
            ray.start = max(ray.start, crossing);
    }
    return ray;
}

// How far a ray must start from a point that another ray has found, so as not to hit the same triangle.
float clearanceAt(vec3 point) { return max(largest(abs(point)) * 4e-6f, tracing.leastOffset); }

// The share that a smooth boundary reflects, where `ratio` is the far side's index of refraction over the near side's.
float boundaryReflectance(float cosine, float ratio) {
    float squared = ratio * ratio - 1.0f + cosine * cosine;
    if (squared <= 0.0f) return 1.0f;
    float inside = sqrt(squared);
    float scaled = ratio * ratio * cosine;
    return 0.5f * (square((cosine - inside) / (cosine + inside)) + square((scaled - inside) / (scaled + inside)));
}

// The share of each colour that gets along a line. Glass tints it, and does not bend it.
vec3 transmittance(vec3 origin, vec3 direction, float distance) {
    vec3 share = vec3(1.0f);
    Ray ray = sectioned(Ray(origin, direction, 0.0f, distance));
    for (int layer = 0; layer < 32 && ray.start < ray.end; ++layer) {
        RayHit hit = traceRay(ray, true);
        if (hit.instance < 0) break;
        if (hit.isSolid) return vec3(0.0f);

        RaySurface surface = surfaceAt(hit, direction);
        float reflected = boundaryReflectance(abs(dot(surface.normal, direction)), surface.ior);
        bool leavesVolume = surface.isVolume && !surface.isFront;
        vec3 tint = leavesVolume ? exp(surface.absorption * (ray.start - hit.distance)) : surface.baseColor;
        vec3 passed = tint * (surface.transmission * (1.0f - surface.metallic) * (1.0f - reflected));
        share *= mix(vec3(1.0f), passed, surface.alpha);
        if (largest(share) < 1e-3f) return vec3(0.0f);
        ray.start = hit.distance + clearanceAt(origin + direction * hit.distance);
    }
    return share;
}

// Where rays leave the surface that a pixel shows, on its near side or, with a `side` of -1, its far one.
vec3 startOfRays(ivec2 pixel, SeenSurface seen, float side) {
    vec3 offset = offsetFromEye(vec2(pixel) + 0.5f, seen.depth);
    vec3 point = vec3(tracing.eye) + offset;
    float margin = max(tracing.mismatch * pixelWidthAt(seen.depth), 2.0f * clearanceAt(point));
    return point + (seen.flatNormal + towardsEye(offset)) * (margin * side);
}
