// Light from all around: the environment and, for a surface that transmits, the scene behind it.
#ifdef ENVIRONMENT
#include "sheaf/lighting/environment_map.glsl"
#else
vec3 environmentRadiance(vec3 direction, float roughness) { return vec3(0.0); }
vec3 environmentDiffuse(vec3 normal) { return vec3(0.0); }
#endif
#include "sheaf/lighting/refraction.glsl"
#include "sheaf/lighting/traced_light.glsl"
#include "sheaf/lighting/screen_occlusion.glsl"

#if defined(ENVIRONMENT) || defined(TRANSMISSION) || defined(TRACED_LIGHT) || defined(BAKED_LIGHT)

vec3 reflectedRadiance(vec3 toEye, vec3 normal, float roughness) {
    return environmentRadiance(lobeDirection(toEye, normal, roughness), roughness);
}

#ifdef ANISOTROPY
// The lobe is wider along the direction of anisotropy, so it is summed from a row of round ones. Their facets follow
// GGX's slopes in that direction, and each is blurred enough to meet the next.
vec3 streakedRadiance(Surface s, float roughness) {
    const int taps = 10;
    float alpha = roughness * roughness;
    float extra = sqrt(max(square(mix(alpha, 1.0, square(s.anisotropy))) - alpha * alpha, 0.0));
    float blur = max(roughness, sqrt(extra * 2.0 / float(taps)));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; ++i) {
        float share = (float(i) + 0.5) / float(taps) * 2.0 - 1.0;
        vec3 facet = normalize(s.normal + s.anisotropyDirection * extra * share * inversesqrt(1.0 - share * share));
        float weight = max(dot(reflect(-s.toEye, facet), s.normal), 0.0) + 1e-4;
        sum += vec4(reflectedRadiance(s.toEye, facet, blur), 1.0) * weight;
    }
    return sum.rgb / sum.a;
}
#endif

// What a rough surface reflects after more than one bounce between its facets, after Fdez-Aguera.
vec3 multipleScattering(vec3 single, vec3 f0, float f90, float missing) {
    vec3 average = f0 + (f90 - f0) / 21.0;
    return single * missing * average / (1.0 - average * missing);
}

// What stands between a surface and the environment.
struct Surroundings {
    vec3 occlusion;
#ifdef TRACED_LIGHT
    TracedLight traced;
    float tracedRoughness;
#endif
};

Surroundings surroundingsOf(Surface s) {
#if defined(TRACED_LIGHT)
    return Surroundings(s.occlusion, tracedLightHere(), tracedLobe(s).w);
#else
    return Surroundings(s.occlusion * screenOcclusion(s));
#endif
}

// The light that arrives through a lobe of that roughness, of which the environment alone would give `open`. Above 1,
// it is the body's.
vec3 arrivingLight(Surroundings around, vec3 open, float roughness) {
#ifdef TRACED_LIGHT
#if defined(TRANSMISSION) && defined(TRACED_REFRACTION)
    // The body's light has come through the glass.
    float likeBody = roughness > 1.0 ? 1.0 : 0.0;
#else
    float likeBody = smoothstep(0.05, 0.45, roughness - around.tracedRoughness);
#endif
    vec4 traced = mix(around.traced.reflection, around.traced.body, likeBody);
    // An occlusion map tells of the same shade as the rays do, and of finer creases.
    return max(traced.rgb + open * min(around.occlusion, traced.a), 0.0);
#else
    return open * around.occlusion;
#endif
}

// What the dielectric's body gives back of the light that enters it.
vec3 bodyLight(Surface s, Shading shading, Surroundings around) {
    vec3 scattered = arrivingLight(around, environmentDiffuse(s.normal), 2.0);
#ifdef BAKED_LIGHT
    vec3 light = shading.diffuse * s.bakedLight / pi * s.occlusion;
#else
    vec3 light = shading.diffuse * scattered;
#endif
#if defined(DIFFUSE_TRANSMISSION) && defined(TRACED_INDIRECT_LIGHT)
    light += shading.translucent * scattered;
#elif defined(DIFFUSE_TRANSMISSION)
    // Occlusion on the screen is that of the near side, so it does not dim this.
    light += shading.translucent * environmentDiffuse(-s.normal) * s.occlusion;
#endif
#if defined(TRANSMISSION) && defined(TRACED_REFRACTION)
    // The paths have lost what the volume absorbs.
    light += s.baseColor.rgb * s.transmission * scattered;
#elif defined(TRANSMISSION)
    light += shading.transmitted * refractedRadiance(s);
#endif
    return light;
}

vec3 surroundingLight(Surface s, Shading shading) {
    Surroundings around = surroundingsOf(s);
    float roughness = clamp(s.roughness, 0.0, 1.0);
#ifdef ANISOTROPY
    vec3 mirrored = arrivingLight(around, streakedRadiance(s, roughness), roughness);
#else
    vec3 mirrored = arrivingLight(around, reflectedRadiance(s.toEye, s.normal, roughness), roughness);
#endif

    vec2 albedo = directionalAlbedo(shading.toEyeCosine, roughness).xy;
    float missing = 1.0 - albedo.x - albedo.y;
    vec3 dielectric = shading.dielectricF0 * albedo.x + shading.dielectricF90 * albedo.y;
    vec3 metal = s.baseColor.rgb * albedo.x + albedo.y;
    dielectric += multipleScattering(dielectric, shading.dielectricF0, shading.dielectricF90, missing);
    metal += multipleScattering(metal, s.baseColor.rgb, 1.0, missing);
#ifdef IRIDESCENCE
    dielectric = mix(dielectric, shading.dielectricFilm, s.iridescence);
    metal = mix(metal, shading.metalFilm, s.iridescence);
#endif
    float entering = (1.0 - s.metallic) * (1.0 - largest(dielectric));
    vec3 radiance = mix(dielectric, metal, s.metallic) * mirrored + entering * bodyLight(s, shading, around);

#ifdef SHEEN
    vec3 sheenLight = arrivingLight(around, reflectedRadiance(s.toEye, s.normal, s.sheenRoughness), 1.0);
    radiance = radiance * (1.0 - largest(s.sheenColor) * shading.sheenAlbedo) + s.sheenColor * shading.sheenAlbedo * sheenLight;
#endif
#ifdef CLEARCOAT
    float coatRoughness = clamp(s.clearcoatRoughness, 0.0, 1.0);
    vec3 coat = arrivingLight(around, reflectedRadiance(s.toEye, s.clearcoatNormal, coatRoughness), coatRoughness);
    radiance = mix(radiance, coat, shading.coatReflectance);
#endif
    return radiance;
}

#else
vec3 surroundingLight(Surface s, Shading shading) { return vec3(0.0); }
#endif
