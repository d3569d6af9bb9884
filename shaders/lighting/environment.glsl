// Light from all around: the environment and, for a surface that transmits, the scene behind it.
#ifdef ENVIRONMENT
#include "sheaf/lighting/environment_map.glsl"
#else
vec3 environmentRadiance(vec3 direction, float roughness) { return vec3(0.0); }
vec3 environmentDiffuse(vec3 normal) { return vec3(0.0); }
#endif
#include "sheaf/lighting/refraction.glsl"

#ifdef AMBIENT_OCCLUSION
uniform sampler2D ambientOcclusion;
#endif

#if defined(ENVIRONMENT) || defined(TRANSMISSION)

// A rough lobe leans from the mirror direction towards the normal.
vec3 reflectedRadiance(vec3 toEye, vec3 normal, float roughness) {
    return environmentRadiance(mix(reflect(-toEye, normal), normal, square(roughness * roughness)), roughness);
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

vec3 surroundingLight(Surface s, Shading shading) {
    vec3 occlusion = s.occlusion;
#if defined(AMBIENT_OCCLUSION) && !defined(ALPHA_BLEND) && !defined(TRANSMISSION)
    occlusion *= texelFetch(ambientOcclusion, ivec2(gl_FragCoord.xy * frame.size / sheafView.size), 0).r;
#endif
    float roughness = clamp(s.roughness, 0.0, 1.0);
    vec3 scattered = environmentDiffuse(s.normal);
#ifdef ANISOTROPY
    vec3 mirrored = streakedRadiance(s, roughness);
#else
    vec3 mirrored = reflectedRadiance(s.toEye, s.normal, roughness);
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
    vec3 radiance = (mix(dielectric, metal, s.metallic) * mirrored + entering * shading.diffuse * scattered) * occlusion;

#ifdef DIFFUSE_TRANSMISSION
    // Occlusion on the screen is that of the near side, so it does not dim this.
    radiance += entering * shading.translucent * environmentDiffuse(-s.normal) * s.occlusion;
#endif
#ifdef TRANSMISSION
    radiance += entering * shading.transmitted * refractedRadiance(s);
#endif
#ifdef SHEEN
    vec3 sheenLight = reflectedRadiance(s.toEye, s.normal, s.sheenRoughness);
    radiance = radiance * (1.0 - largest(s.sheenColor) * shading.sheenAlbedo) +
               s.sheenColor * shading.sheenAlbedo * sheenLight * occlusion;
#endif
#ifdef CLEARCOAT
    vec3 coat = reflectedRadiance(s.toEye, s.clearcoatNormal, clamp(s.clearcoatRoughness, 0.0, 1.0));
    radiance = mix(radiance, coat * occlusion, shading.coatReflectance);
#endif
    return radiance;
}

#else
vec3 surroundingLight(Surface s, Shading shading) { return vec3(0.0); }
#endif
