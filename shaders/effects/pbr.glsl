#include "sheaf/effects/common.glsl"

#if defined(HAS_specularMap) || defined(HAS_specularColorMap)
#ifndef SPECULAR
#define SPECULAR
#endif
#endif

void surface(inout Surface s) {
#ifdef HAS_heightMap
    applyParallax(s, material.parallax);
#endif
    applyCommonMaps(s);
    s.baseColor = material.baseColor * baseColorMap();
    s.baseColor.a *= opacityMap().a;
    applyScalarColors(s);
    vec4 both = metallicRoughnessMap();
    s.metallic = clamp(material.metallic * both.b * metallicMap().r, 0.0, 1.0);
    s.roughness = material.roughness * both.g * roughnessMap().r;
#ifdef EMISSIVE
    s.emissive *= material.emissiveStrength;
#endif
#ifdef HAS_occlusionMap
    s.occlusion = vec3(mix(1.0, occlusionMap().r, material.occlusionStrength));
#endif

    // What follows costs nothing unless the material turns its feature on.
    s.ior = material.ior;
    s.specular = material.specular * specularMap().a;
    s.specularColor = material.specularColor * specularColorMap().rgb;

    s.clearcoat = material.clearcoat * clearcoatMap().r;
    s.clearcoatRoughness = material.clearcoatRoughness * clearcoatRoughnessMap().g;
#ifdef HAS_clearcoatNormalMap
    s.clearcoatNormal = mappedNormal(s, clearcoatNormalMap(), clearcoatNormalMapUv(), material.clearcoatNormalScale);
#endif

    s.sheenColor = material.sheenColor * sheenColorMap().rgb;
    s.sheenRoughness = material.sheenRoughness * sheenRoughnessMap().a;

    s.transmission = material.transmission * transmissionMap().r;
    s.thickness = material.thickness * thicknessMap().g;
    s.attenuationColor = material.attenuationColor;
    s.attenuationDistance = material.attenuationDistance;
    s.dispersion = material.dispersion;

    s.diffuseTransmission = material.diffuseTransmission * diffuseTransmissionMap().a;
    s.diffuseTransmissionColor = material.diffuseTransmissionColor * diffuseTransmissionColorMap().rgb;

    s.iridescenceIor = material.iridescenceIor;
    s.iridescenceThickness =
        mix(material.iridescenceThicknessMin, material.iridescenceThicknessMax, iridescenceThicknessMap().g);
    s.iridescence = s.iridescenceThickness > 0.0 ? material.iridescence * iridescenceMap().r : 0.0;

#ifdef ANISOTROPY
    vec3 grooves = anisotropyMap().rgb;
    float cosine = cos(material.anisotropyRotation), sine = sin(material.anisotropyRotation);
    vec2 direction = mat2(cosine, sine, -sine, cosine) * (grooves.rg * 2.0 - 1.0);
    s.anisotropy = clamp(material.anisotropy * grooves.b, 0.0, 1.0);
    s.anisotropyDirection = safeNormalize(tangentFrame(s, anisotropyMapUv()) * vec3(direction, 0.0));
#endif
}
