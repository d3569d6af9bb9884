// A software driver encodes sRGB slowly, so surfaces that do not blend encode their own colour.
#define SHEAF_STORES_LIGHT false
#ifndef ALPHA_BLEND
#define SHEAF_ENCODE sheafToSrgb

// Within 0.03 of an 8-bit step, and faster than `pow`.
vec3 sheafToSrgb(vec3 linear) {
    vec3 x = sqrt(sqrt(linear));
    vec3 curve = (((0.07755688 * x - 0.32482788) * x + 1.11204771) * x + 0.20050666) * x - 0.06522872;
    return mix(curve, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}
#endif
