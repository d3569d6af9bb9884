// The light that sheafToneCurve takes to `shown`.
#include "sheaf/tone_mapping.glsl"

#if defined(TONE_MAP_NEUTRAL)
vec3 inverseToneCurve(vec3 shown) {
    const float reflectance = 0.04, knee = 0.8 - reflectance, desaturation = 0.15;
    float compressed = clamp(largest(shown), knee, 1.0 - 1e-6);
    float peak = (1.0 - knee) * (1.0 - knee) / (1.0 - compressed) + 2.0 * knee - 1.0;
    vec3 saturated = compressed + (shown - compressed) * (desaturation * (peak - compressed) + 1.0);
    vec3 light = max(saturated, 0.0) * (peak / compressed);
    float least = min(light.r, min(light.g, light.b));
    return light + (least < reflectance ? sqrt(4.0 * reflectance * least) - least : reflectance);
}
#elif defined(TONE_MAP_ACES)
vec3 inverseToneCurve(vec3 shown) {
    // The fit is a ratio of two quadratics, so this solves a x x + b x + c = 0.
    vec3 y = min(shown * inverse(sheafFromAces), 1.0);
    vec3 a = 1.0 - 0.983729 * y, b = 0.0245786 - 0.4329510 * y, c = -0.000090537 - 0.238081 * y;
    return (sqrt(max(b * b - 4.0 * a * c, 0.0)) - b) / (2.0 * a) * inverse(sheafToAces) * 0.6;
}
#else
vec3 inverseToneCurve(vec3 shown) { return shown; }
#endif
