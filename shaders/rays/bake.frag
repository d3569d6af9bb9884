// Stores what an effect makes of a place on a surface, for rays to find there.
#include "sheaf/lighting/brdf.glsl"
#include "sheaf/rays/types.glsl"
#include "sheaf/rays/texels.glsl"

layout(location = 0) out uvec4 bakedTexel;
// The bits of the absorption, and of the index of refraction, which is negative for a thin wall.
layout(location = 1) out uvec4 bakedVolume;

void main() {
    // Cut-outs wait for the hit, where vertex colours and the tint are known. No side is seen at a slant.
    Surface s = defaultSurface();
    s.toEye = s.geometryNormal;
    loadMaterial(int(vMaterial & materialEntryBits));
    surface(s);
#ifdef ALPHA_PREMULTIPLIED
    splitPremultiplied(s.baseColor);
#endif
    s.baseColor *= vColor;
#ifdef ALPHA_ADD
    // It stops no ray.
    s.baseColor.a = 0.0;
#endif

    float specular = dot(prepareShading(s).dielectricF0, vec3(1.0 / 3.0));
    Texel texel = Texel(s.baseColor, vec4(s.metallic, s.roughness, specular, 1.0), s.emissive, vec2(0.0));
#ifdef SHEEN
    // Averaged over all views, sheen gives back about this much, and rays take it for matte.
    texel.color.rgb = mix(texel.color.rgb, vec3(1.0), 0.25 * s.sheenColor);
#endif
#ifdef TRANSMISSION
    texel.passing.x = s.transmission;
#endif
#ifdef DIFFUSE_TRANSMISSION
    texel.passing.y = s.diffuseTransmission;
#endif
#ifdef UNLIT
    texel = Texel(vec4(0.0, 0.0, 0.0, s.baseColor.a), vec4(0.0, 1.0, 0.0, 1.0), s.baseColor.rgb, vec2(0.0));
#endif
    bakedTexel = packTexel(texel);

    vec3 absorption = vec3(0.0);
    if (s.attenuationDistance > 0.0) absorption = -log(clamp(s.attenuationColor, 1e-6, 1.0)) / s.attenuationDistance;
    // An index of 0 stands for infinity.
    float ior = s.ior < 1.0 ? 1e4 : s.ior;
    bakedVolume = floatBitsToUint(vec4(absorption, s.thickness > 0.0 ? ior : -ior));
}
