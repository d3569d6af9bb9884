// Phong-style materials, carried over to the physical model so that they sit well beside any other.
#include "sheaf/effects/common.glsl"

#define SPECULAR

#ifdef HAS_bumpMap
// Tilts the normal by the slope of a grey height map, whose full range stands for a few texels of height.
vec3 bumpedNormal(Surface s) {
    vec2 uv = bumpMapUv(), texel = 1.0 / vec2(textureSize(bumpMapSampler, 0).xy);
    vec2 reach = max(texel, fwidth(uv));
    vec2 rise = vec2(bumpMap(uv + vec2(reach.x, 0.0)).r, bumpMap(uv + vec2(0.0, reach.y)).r) - bumpMap(uv).r;
    vec2 slope = 2.0 * material.bumpScale * rise * texel / reach;
    return safeNormalize(s.normal - tangentFrame(s, uv) * vec3(slope, 0.0));
}
#endif

void surface(inout Surface s) {
#ifdef HAS_heightMap
    applyParallax(s, material.parallax);
#endif
    applyCommonMaps(s);
#ifdef HAS_bumpMap
    s.normal = bumpedNormal(s);
#endif
    s.baseColor = material.diffuse * diffuseMap();
    // Mid grey leaves the colour as it is.
    s.baseColor.rgb *= 2.0 * detailMap().rgb;
    s.baseColor.a *= opacityMap().a;
    applyScalarColors(s);
    s.occlusion = material.ambient * occlusionMap().r;

    // Modelling programs write a specular colour of 0.5 for an ordinary dielectric, and black for no gloss at all.
    vec3 gloss = 2.0 * material.specular * specularMap().rgb;
    s.specular = min(largest(gloss), 1.0);
    s.specularColor = gloss / max(s.specular, 1e-6);
    // The GGX lobe that is as wide as Blinn's with this power.
    s.roughness = sqrt(sqrt(2.0 / (max(material.specularPower, 0.0) + 2.0)));
}
