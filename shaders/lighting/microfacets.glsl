// The base of the reflection model. It is also C++, as sheaf/rays/language.glsl explains.

// Below this, highlights are too small for floats and for pixels.
const float smallestRoughness = 0.045f;

float schlickWeight(float cosine) {
    float x = clamp(1.0f - cosine, 0.0f, 1.0f);
    return square(x * x) * x;
}

// The GGX distribution times the height-correlated Smith visibility, from cosines with the normal.
float ggx(float roughness, float halfway, float toEye, float toLight) {
    float a2 = square(roughness * roughness);
    float spread = halfway * halfway * (a2 - 1.0f) + 1.0f;
    float masking = toLight * sqrt(toEye * toEye * (1.0f - a2) + a2) + toEye * sqrt(toLight * toLight * (1.0f - a2) + a2);
    return a2 / max(2.0f * pi * spread * spread * masking, 1e-20f);
}

// The middle of a glossy lobe, which leans from the mirror direction towards the normal the more the rougher it is.
vec3 lobeDirection(vec3 toEye, vec3 normal, float roughness) {
    return mix(reflect(-toEye, normal), normal, square(roughness * roughness));
}
