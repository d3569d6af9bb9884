// Reads what the ambient occlusion pass found. Only solid surfaces are in it.
#if defined(AMBIENT_OCCLUSION) && !defined(ALPHA_BLEND) && !defined(TRANSMISSION)
uniform sampler2D ambientOcclusion;

// The factor for the environment's light.
vec3 screenOcclusion(Surface s) {
    vec4 stored = texelFetch(ambientOcclusion, ivec2(gl_FragCoord.xy * frame.size / sheafView.size), 0);
    float open = stored.r;
#ifdef OCCLUSION_AT_EDGES
    // As sheaf/screen/ambient_occlusion_edges.frag packs it.
    float code = dot(round(stored.ba * 255.0), vec2(256.0, 1.0));
    float divide = exp2(floor(code / 2.0) / 1024.0 - 12.0);
    if ((-dot(vPosition, frame.orientation[2]) > divide) == (mod(code, 2.0) == 1.0)) open = stored.g;
#endif
    // What hides the environment is lit too. It is taken to have this surface's colour, and half of the light. The
    // limit keeps the shape of a white model clear.
    return open / (1.0 - clamp(0.5 * s.baseColor.rgb, 0.0, 0.3) * (1.0 - open));
}
#else
vec3 screenOcclusion(Surface s) { return vec3(1.0); }
#endif
