// Interference in a thin film, after Belcour and Barla, as KHR_materials_iridescence specifies it.
#ifdef IRIDESCENCE

// The Fourier transform of the eye's response, fitted by Gaussians, at a path difference in micrometres. Linear sRGB.
vec3 spectralResponse(float pathDifference, vec3 shift) {
    const vec4 heights = vec4(5.4856, 4.4201, 5.2481, 0.97470), centers = vec4(1.6810, 1.7953, 2.2084, 2.2399);
    const vec4 variances = vec4(4.3278e-3, 9.3046e-3, 6.6121e-3, 4.5282e-3);
    const mat3 xyzToRgb = mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259, //
                               -0.4985314, 0.0415560, 1.0572252);
    float phase = 2.0 * pi * pathDifference;
    vec4 lobes = heights * sqrt(2.0 * pi * variances) * cos(centers * phase + shift.xyzx) * exp(-variances * phase * phase);
    return xyzToRgb * (vec3(lobes.x + lobes.w, lobes.yz) / 1.0685);
}

vec3 interfaceReflectance(vec3 innerIor, float outerIor, float cosine) {
    vec3 amplitude = (innerIor - outerIor) / (innerIor + outerIor);
    return mix(amplitude * amplitude, vec3(1.0), pow(max(1.0 - cosine, 1e-6), 5.0));
}

vec3 filmReflectance(Surface s, float cosine, vec3 baseF0) {
    // A film of no thickness is air.
    float ior = mix(1.0, s.iridescenceIor, smoothstep(0.0, 0.03, s.iridescenceThickness));
    float insideCosine = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ior * ior), 0.0));
    vec3 root = sqrt(clamp(baseF0, 0.0, 0.9999)), baseIor = (1.0 + root) / (1.0 - root);

    vec3 top = interfaceReflectance(vec3(ior), 1.0, cosine), bottom = interfaceReflectance(baseIor, ior, insideCosine);
    vec3 roundTrip = clamp(top * bottom, 1e-5, 0.9999);
    vec3 fromInside = (1.0 - top) * (1.0 - top) * bottom / (1.0 - roundTrip);

    float pathDifference = 2.0 * ior * s.iridescenceThickness * 1e-3 * insideCosine;
    vec3 shift = pi * (vec3(lessThan(baseIor, vec3(ior))) + (ior < 1.0 ? 0.0 : 1.0));
    vec3 total = top + fromInside, weight = fromInside - (1.0 - top);
    for (int order = 1; order <= 2; ++order) {
        weight *= sqrt(roundTrip);
        total += 2.0 * weight * spectralResponse(float(order) * pathDifference, float(order) * shift);
    }
    return clamp(total, 0.0, 1.0);
}

#endif
