// glTF's reflection model: a GGX base of metal or dielectric, under optional layers of sheen and clear coat.
#include "sheaf/lighting/iridescence.glsl"
#include "sheaf/lighting/microfacets.glsl"
#include "sheaf/lighting/wide_highlights.glsl"

// What lighting needs of a surface that is the same for every light.
struct Shading {
    float toEyeCosine;
    float roughness;
    vec3 diffuse;     // What the dielectric scatters of the light that enters it.
    vec3 transmitted; // What it lets through.
    vec3 translucent; // What it scatters out of its other side.
    vec3 dielectricF0;
    float dielectricF90;
    vec3 dielectricFilm, metalFilm; // The reflectance of an iridescent film over each.
    float sheenAlbedo;
    float coatRoughness;
    float coatReflectance;
};

#if defined(ENVIRONMENT) || defined(SHEEN) || defined(TRANSMISSION) || defined(TRACED_LIGHT) || defined(BAKED_LIGHT) || defined(TRACED_SURFACES)
uniform sampler2D brdfTable;

// The share of even light that is reflected: x per unit of F0 and y per unit of F90 for GGX, and z for sheen.
vec3 directionalAlbedo(float cosine, float roughness) {
    const float size = 32.0;
    return textureLod(brdfTable, (vec2(sqrt(cosine), roughness) * (size - 1.0) + 0.5) / size, 0.0).xyz;
}
#endif

// The share of the light that gets through the volume behind the surface.
vec3 volumeTransmittance(Surface s) {
    if (s.attenuationDistance <= 0.0) return vec3(1.0);
    return pow(max(s.attenuationColor, 1e-6), vec3(worldThickness(s) / s.attenuationDistance));
}

Shading prepareShading(Surface s) {
    Shading shading = Shading(clamp(dot(s.normal, s.toEye), 1e-4, 1.0), clamp(s.roughness, smallestRoughness, 1.0),
                              s.baseColor.rgb, vec3(0.0), vec3(0.0), vec3(0.04), 1.0, vec3(0.0), vec3(0.0),
                              0.0, 0.0, 0.0);
#ifdef SPECULAR
    shading.dielectricF0 = min(square((s.ior - 1.0) / (s.ior + 1.0)) * s.specularColor, 1.0) * s.specular;
    shading.dielectricF90 = s.specular;
#endif
#ifdef DIFFUSE_TRANSMISSION
    shading.diffuse *= 1.0 - s.diffuseTransmission;
    shading.translucent = s.diffuseTransmissionColor * s.diffuseTransmission * volumeTransmittance(s);
#endif
#ifdef TRANSMISSION
    shading.diffuse *= 1.0 - s.transmission;
    shading.translucent *= 1.0 - s.transmission;
    shading.transmitted = s.baseColor.rgb * s.transmission * volumeTransmittance(s);
#endif
#ifdef IRIDESCENCE
    shading.dielectricFilm = filmReflectance(s, shading.toEyeCosine, shading.dielectricF0);
    shading.metalFilm = filmReflectance(s, shading.toEyeCosine, s.baseColor.rgb);
#endif
#ifdef SHEEN
    shading.sheenAlbedo = directionalAlbedo(shading.toEyeCosine, s.sheenRoughness).z;
#endif
#ifdef CLEARCOAT
    shading.coatRoughness = clamp(s.clearcoatRoughness, smallestRoughness, 1.0);
    shading.coatReflectance = s.clearcoat * mix(0.04, 1.0, schlickWeight(dot(s.clearcoatNormal, s.toEye)));
#endif
    return shading;
}

#ifdef ANISOTROPY
// Along the direction of anisotropy, and across it.
vec2 anisotropicAlphas(Surface s, Shading shading) {
    float alpha = square(shading.roughness);
    return vec2(mix(alpha, 1.0, square(s.anisotropy)), alpha);
}

float anisotropicGgx(Surface s, Shading shading, vec3 halfway, vec3 toLight, float sine) {
    vec3 across = safeNormalize(cross(s.normal, s.anisotropyDirection));
    mat3 axes = mat3(cross(across, s.normal), across, s.normal);
    vec3 alphas = vec3(anisotropicAlphas(s, shading), 1.0);
    vec3 h = halfway * axes / alphas, v = s.toEye * axes * alphas, l = toLight * axes * alphas;
    float masking = max(l.z, 0.0) * length(v) + shading.toEyeCosine * length(l);
    float lobe = 1.0 / max(2.0 * pi * alphas.x * alphas.y * square(dot(h, h)) * masking, 1e-20);
#ifdef SIZED_LIGHTS
    lobe *= highlightWidening(max(dot(h, h), 1.0), alphas.x * alphas.y, s.normal, s.toEye, toLight, sine);
#endif
    return lobe;
}
#endif

#ifdef SHEEN
// Estevez and Kulla's distribution with Ashikhmin's visibility, as the table's third channel integrates it.
float sheenLobe(float roughness, float halfway, float toEye, float toLight) {
    float sharpness = 1.0 / square(max(roughness, 0.07));
    float distribution = (2.0 + sharpness) * pow(max(1.0 - halfway * halfway, 1e-6), sharpness / 2.0) / (2.0 * pi);
    return distribution / (4.0 * (toLight + toEye - toLight * toEye));
}
#endif

// How much of one light each lobe sends to the eye, cosine included, before colours and Fresnel. Each `Grazing` is
// Schlick's weight for the lobe before it.
struct Lobes {
    float diffuse, diffuseGrazing;
    float specular, specularGrazing;
    float translucent, translucentGrazing;
    float transmitted;
    float sheen;
    float coat;
};

// For each unit of illuminance from a round light. `sine` is that of its angular radius.
Lobes lobesTowards(Surface s, Shading shading, vec3 toLight, float sine) {
    vec3 halfway = safeNormalize(s.toEye + toLight);
    float lightCosine = max(dot(s.normal, toLight), 0.0), halfCosine = clamp(dot(s.normal, halfway), 0.0, 1.0);
#ifdef ANISOTROPY
    float specular = anisotropicGgx(s, shading, halfway, toLight, sine);
#else
    float specular = ggxOfDisc(shading.roughness, s.normal, s.toEye, toLight,
                               vec3(halfCosine, shading.toEyeCosine, lightCosine), sine);
#endif
    float grazing = schlickWeight(dot(s.toEye, halfway));
    Lobes lobes = Lobes(lightCosine, grazing, specular * lightCosine, grazing, 0.0, 0.0, 0.0, 0.0, 0.0);

#if defined(TRANSMISSION) || defined(DIFFUSE_TRANSMISSION)
    // A light behind the surface shows through it as its mirror image would be reflected.
    float behind = max(-dot(s.normal, toLight), 0.0);
    vec3 mirrored = toLight + 2.0 * behind * s.normal, mirroredHalfway = safeNormalize(s.toEye + mirrored);
    lobes.translucent = behind;
    lobes.translucentGrazing = schlickWeight(dot(s.toEye, mirroredHalfway));
#endif
#ifdef TRANSMISSION
    vec3 mirroredCosines = vec3(clamp(dot(s.normal, mirroredHalfway), 0.0, 1.0), shading.toEyeCosine, behind);
    lobes.transmitted = behind * ggxOfDisc(shading.roughness, s.normal, s.toEye, mirrored, mirroredCosines, sine);
#endif
#ifdef SHEEN
    lobes.sheen = sheenLobe(s.sheenRoughness, halfCosine, shading.toEyeCosine, lightCosine) * lightCosine;
#endif
#ifdef CLEARCOAT
    vec3 cosines = clamp(s.clearcoatNormal * mat3(halfway, s.toEye, toLight), 1e-4, 1.0);
    lobes.coat = ggxOfDisc(shading.coatRoughness, s.clearcoatNormal, s.toEye, toLight, cosines, sine) * cosines.z;
#endif
    return lobes;
}

vec3 dielectricReflectance(Shading shading, float grazing) {
    return mix(shading.dielectricF0, vec3(shading.dielectricF90), grazing);
}

// The radiance towards the eye.
vec3 mixLobes(Surface s, Shading shading, Lobes lobes) {
    vec3 keptOut = dielectricReflectance(shading, lobes.diffuseGrazing);
    vec3 dielectric = dielectricReflectance(shading, lobes.specularGrazing);
    vec3 metal = mix(s.baseColor.rgb, vec3(1.0), lobes.specularGrazing);
#ifdef IRIDESCENCE
    keptOut = mix(keptOut, shading.dielectricFilm, s.iridescence);
    dielectric = mix(dielectric, shading.dielectricFilm, s.iridescence);
    metal = mix(metal, shading.metalFilm, s.iridescence);
#endif
    float entering = (1.0 - s.metallic) * (1.0 - largest(keptOut));
    vec3 radiance = shading.diffuse * (entering * lobes.diffuse / pi) + mix(dielectric, metal, s.metallic) * lobes.specular;

#ifdef DIFFUSE_TRANSMISSION
    float enteringBehind = (1.0 - s.metallic) * (1.0 - largest(dielectricReflectance(shading, lobes.translucentGrazing)));
    radiance += shading.translucent * (enteringBehind * lobes.translucent / pi);
#endif
#ifdef TRANSMISSION
    radiance += shading.transmitted * (1.0 - s.metallic) * (1.0 - largest(shading.dielectricF0)) * lobes.transmitted;
#endif
#ifdef SHEEN
    radiance = radiance * (1.0 - largest(s.sheenColor) * shading.sheenAlbedo) + s.sheenColor * lobes.sheen;
#endif
#ifdef CLEARCOAT
    radiance = mix(radiance, vec3(lobes.coat), shading.coatReflectance);
#endif
    return radiance;
}
