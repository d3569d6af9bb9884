// The lit shaders reflect the environment through a round lobe, but a rough surface's true lobe is stretched, most at a
// grazing view. For a still, the tracer finds the difference. It counts both the rays that were aimed at the bright
// parts of the environment and those that left through the lobe, each by how likely either kind is to go that way.

// How far the tracer's own estimate counts. A sharp lobe is round enough, and has no noise if it is left alone.
float glossySkyShare(SeenSurface seen) {
    return tracing.tracesGlossySky != 0 && seen.albedo > 0.0f ? smoothstep(0.15f, 0.3f, seen.roughness) : 0.0f;
}

// How the lobe stands to one direction.
struct GlossyWay {
    float response;    // Over the lobe's albedo, for each unit of light that falls on the surface from there.
    float skyDensity;  // Of the rays that are aimed at the environment.
    float allDensity;  // Of both kinds, times their numbers.
    vec3 radiance;     // Of the environment there, times the cosine.
};

// `matteLight` is the luminance of the environment on a white matte surface. `counts` are those of the two kinds of ray.
GlossyWay glossyWay(SeenSurface seen, vec3 toEye, vec3 direction, float matteLight, vec2 counts) {
    vec3 halfway = safeNormalize(toEye + direction);
    float toEyeCosine = max(dot(seen.mirrorNormal, toEye), 1e-3f);
    float cosine = max(dot(seen.mirrorNormal, direction), 1e-3f);
    float lobe = ggx(seen.roughness, clamp(dot(seen.mirrorNormal, halfway), 0.0f, 1.0f), toEyeCosine, cosine);
    float fresnel = mix(seen.reflectance, 1.0f, schlickWeight(dot(toEye, halfway)));

    // Facets are chosen without regard to whether they are shaded from `direction`.
    float a2 = square(seen.roughness * seen.roughness);
    float eyeTerm = sqrt(toEyeCosine * toEyeCosine * (1.0f - a2) + a2);
    float lightTerm = sqrt(cosine * cosine * (1.0f - a2) + a2);
    float lobeDensity = lobe * (cosine * eyeTerm + toEyeCosine * lightTerm) / (toEyeCosine + eyeTerm);

    vec3 radiance = environmentRadiance(direction, 0.12f);
    float skyDensity = luminanceOf(radiance) * cosine / (pi * matteLight + 1e-20f);
    return GlossyWay(lobe * fresnel / seen.albedo, skyDensity, counts.x * skyDensity + counts.y * lobeDensity + 1e-20f, radiance * cosine);
}

// What one path adds to the environment's light in the lobe.
vec3 glossySky(PathLight found, bool isThroughLobe, SeenSurface seen, vec3 toEye, float matteLight, vec2 counts) {
    vec3 light = vec3(0.0f);
    if (largest(found.sky) > 0.0f) {
        GlossyWay way = glossyWay(seen, toEye, found.skyDirection, matteLight, counts);
        light += found.sky * (pi * matteLight * way.response * way.skyDensity / way.allDensity);
    }
    if (isThroughLobe && found.escapes && dot(found.direction, seen.mirrorNormal) > 0.0f) {
        GlossyWay way = glossyWay(seen, toEye, found.direction, matteLight, counts);
        light += way.radiance * (way.response / way.allDensity);
    }
    return light;
}

// What the lit shader takes for it, where nothing is in the way.
vec3 roundLobeSky(SeenSurface seen, vec3 toEye) {
    return environmentRadiance(lobeDirection(toEye, seen.mirrorNormal, seen.roughness), seen.roughness);
}
