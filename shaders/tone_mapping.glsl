// From light to what a screen can show. Plain programs include this, so its names keep clear of theirs.
uniform float sheafExposure;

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
vec3 sheafToneCurve(vec3 light) {
    const mat3 toAces = mat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
    const mat3 fromAces = mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
    vec3 x = (light / 0.6) * toAces;
    return ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081)) * fromAces;
}
#else
vec3 sheafToneCurve(vec3 light) { return light; }
#endif

vec3 sheafToneMap(vec3 light) {
    return clamp(sheafToneCurve(light * sheafExposure), 0.0, 1.0);
}

// Within 0.03 of an 8-bit step, and faster than `pow`.
vec3 sheafToSrgb(vec3 linear) {
    vec3 x = sqrt(sqrt(linear));
    vec3 curve = (((0.07755688 * x - 0.32482788) * x + 1.11204771) * x + 0.20050666) * x - 0.06522872;
    return mix(curve, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

// The premultiplied value to store. A high-range target gets the light itself, to be tone-mapped by a later pass.
vec4 sheafOutput(vec3 light, float alpha) {
#ifdef HIGH_RANGE_TARGET
    return vec4(clamp(light, 0.0, 60000.0) * alpha, alpha);
#elif defined(SHADER_ENCODES) && !defined(ALPHA_BLEND)
    return vec4(sheafToSrgb(sheafToneMap(light)), 1.0);
#else
    return vec4(sheafToneMap(light) * alpha, alpha);
#endif
}
