// What the lit built-in effects do alike.
void applyCommonMaps(inout Surface s) {
#ifdef HAS_normalMap
    s.normal = mappedNormal(s, normalMap(), normalMapUv(), material.normalScale);
#endif
#ifdef EMISSIVE
    s.emissive = material.emissive * emissiveMap().rgb;
#endif
}
