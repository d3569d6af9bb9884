// From light to what a screen can show. Plain programs include this, so its names keep clear of theirs.

#if defined(TONE_MAP_NEUTRAL)
// Khronos PBR Neutral: leaves base colours as they are under even light, and rolls highlights off towards white.
vec3 sheafToneCurve(vec3 light) {
    const float reflectance = 0.04, knee = 0.8 - reflectance, desaturation = 0.15;
    float least = min(light.r, min(light.g, light.b));
    light -= least < 2.0 * reflectance ? least - least * least / (4.0 * reflectance) : reflectance;
    float peak = max(max(light.r, light.g), max(light.b, knee));
    float compressed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(compressed), light * (compressed / peak), 1.0 / (desaturation * (peak - compressed) + 1.0));
}
#elif defined(TONE_MAP_ACES)
// Stephen Hill's fit of the ACES rendering and output transforms. The matrices are written by rows.
const mat3 sheafToAces = mat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
const mat3 sheafFromAces = mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);

vec3 sheafToneCurve(vec3 light) {
    vec3 x = (light / 0.6) * sheafToAces;
    return ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081)) * sheafFromAces;
}
#else
vec3 sheafToneCurve(vec3 light) { return light; }
#endif

vec3 sheafToneMap(vec3 light, float exposure) {
    return clamp(sheafToneCurve(light * exposure), 0.0, 1.0);
}

// The premultiplied value to store. With `storesLight` that is the light itself, to be tone-mapped by a later pass.
vec4 sheafOutput(vec3 light, float alpha, float exposure, bool storesLight) {
    return vec4((storesLight ? clamp(light, 0.0, 60000.0) : sheafToneMap(light, exposure)) * alpha, alpha);
}
