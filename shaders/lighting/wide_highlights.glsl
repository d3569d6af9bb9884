// Spreads the highlight of a point over a round light, with the same energy.
#ifdef SIZED_LIGHTS

// The factor for a GGX lobe. `spread` is 1 at the lobe's peak and grows as one over the root of its distribution, and
// `alphaSquared` is the product of its two alphas. `sine` is that of the light's angular radius.
//
// In slopes that are divided by alpha, GGX is the light that a point receives from a plane one unit above it. The light
// is nearly a disc in that plane, and the form factor of a disc is known exactly.
float highlightWidening(float spread, float alphaSquared, vec3 normal, vec3 toEye, vec3 toLight, float sine) {
    float chordSquared = 2.0 * sine * sine / (1.0 + sqrt(max(1.0 - sine * sine, 0.0)));
    float slopesPerChord = (1.0 - alphaSquared) / (2.0 * alphaSquared * max(length(toEye + toLight), 0.05));
    float meanRadiusSquared = slopesPerChord * chordSquared;
    // It is really an ellipse. This is its radius towards the peak, which puts the highlight's edge where it belongs.
    vec3 miss = toLight - reflect(-toEye, normal);
    float radiusSquared = meanRadiusSquared * spread / (slopesPerChord * dot(miss, miss) + 1.0);

    float outside = spread - radiusSquared, root = sqrt(outside * outside + 4.0 * radiusSquared);
    float perArea = outside > 0.0 ? 2.0 / (root * (root + outside)) : (root - outside) / (2.0 * root * radiusSquared);
    return perArea * spread * spread * (1.0 + radiusSquared) / (1.0 + meanRadiusSquared);
}
#endif

// `ggx` for a round light. `cosines` are the three that it takes.
float ggxOfDisc(float roughness, vec3 normal, vec3 toEye, vec3 toLight, vec3 cosines, float sine) {
    float lobe = ggx(roughness, cosines.x, cosines.y, cosines.z);
#ifdef SIZED_LIGHTS
    float a2 = square(roughness * roughness), spread = (cosines.x * cosines.x * (a2 - 1.0) + 1.0) / a2;
    lobe *= highlightWidening(spread, a2, normal, toEye, toLight, sine);
#endif
    return lobe;
}
