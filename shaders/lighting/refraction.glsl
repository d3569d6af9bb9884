// What is seen through a transmissive surface: the opaque scene, bent by its volume and blurred by its roughness.
#if defined(TRANSMISSION) && !defined(TRACED_REFRACTION)
uniform sampler2D opaqueScene; // Premultiplied, with mipmaps.

vec3 refractedRadiance(Surface s, float ior) {
    vec3 direction = refract(-s.toEye, s.normal, 1.0 / ior);
    vec4 exit = sheafView.viewProjection * vec4(vPosition + direction * worldThickness(s), 1.0);
    // A medium with the index of air bends nothing, however rough its surface.
    float roughness = clamp(s.roughness, 0.0, 1.0) * clamp(2.0 * ior - 2.0, 0.0, 1.0);
    vec4 behind = textureLod(opaqueScene, exit.xy / exit.w * 0.5 + 0.5, log2(frame.size.y) * roughness);
    vec3 beyond = environmentRadiance(s.thickness > 0.0 ? direction : -s.toEye, roughness);
    // Without a plain background, the environment stands where nothing was drawn.
    return behind.rgb + (1.0 - behind.a) * mix(beyond, frame.backdrop.rgb, frame.backdrop.a);
}

vec3 refractedRadiance(Surface s) {
    // An index of 0 stands for infinity.
    float ior = s.ior < 1.0 ? 1e4 : s.ior;
#ifdef DISPERSION
    float spread = (ior - 1.0) * 0.025 * s.dispersion;
    return vec3(refractedRadiance(s, ior - spread).r, refractedRadiance(s, ior).g, refractedRadiance(s, ior + spread).b);
#else
    return refractedRadiance(s, ior);
#endif
}
#endif
