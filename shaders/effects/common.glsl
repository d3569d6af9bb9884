// What the lit built-in effects do alike.
#include "sheaf/effects/scalar_colors.glsl"

#if defined(HAS_lightMap) && !defined(BAKED_LIGHT)
#define BAKED_LIGHT
#endif

void applyCommonMaps(inout Surface s) {
#ifdef HAS_normalMap
    s.normal = mappedNormal(s, normalMap(), normalMapUv(), material.normalScale);
#endif
#ifdef EMISSIVE
    s.emissive = material.emissive * emissiveMap().rgb;
#endif
#ifdef HAS_lightMap
    s.bakedLight = material.lightMapIntensity * lightMap().rgb;
#endif
}
