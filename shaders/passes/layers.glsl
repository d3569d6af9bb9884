// A surface's part in blending by pixel, as frame/passes/layer_blender.hpp describes it. Plain programs include this,
// so its names keep clear of theirs.

// Depths that differ by less than this share of their value belong to one layer.
const float sheafLayerGap = 3e-5;

#if defined(ALPHA_ONLY) && defined(ALPHA_BLEND)
uniform int sheafLayerStep; // As `LayerBlender::Step`.
uniform sampler2D sheafLayerSource;

vec4 sheafAlphaOutput(float alpha) {
    const int findSolids = 0, sumAll = 1, peelFirst = 2, peelNext = 3, apply = 4;
    vec4 source = texelFetch(sheafLayerSource, ivec2(gl_FragCoord.xy), 0);
    if (alpha < (sheafLayerStep == findSolids ? 0.998 : 0.002)) discard;
    if (sheafLayerStep == peelNext && gl_FragCoord.z >= source.r * (1.0 - sheafLayerGap)) discard;

    if (sheafLayerStep == sumAll) return vec4(alpha, -log(max(1.0 - alpha, 0.002)), 0.0, 0.0);
    if (sheafLayerStep == apply) return vec4(source.rgb / max(source.a, 1e-7), 1.0) * alpha;
    return vec4(alpha);
}
#elif defined(ALPHA_ONLY)
// A cut-out's alpha is the share of the pixel that it covers. Drivers agree only on whole numbers of samples.
vec4 sheafAlphaOutput(float alpha) { return vec4(round(alpha * float(CUT_OUT_SAMPLES)) / float(CUT_OUT_SAMPLES)); }
#endif

#ifdef BLEND_LAYERS
uniform highp usampler2D sheafLayers; // As sheaf/screen/pack_layers.frag leaves them.

// How much of this fragment shows through the layers in front of it.
float sheafSeenShare() {
    uvec4 record = texelFetch(sheafLayers, ivec2(gl_FragCoord.xy), 0);
    vec3 depths = uintBitsToFloat((record.xyz & ~255u) >> 2), alphas = vec3(record.xyz & 255u) / 255.0;
    // A triangle that misses the pixel's centre has a slightly other depth than its neighbour, which was recorded.
    float slack = fwidth(gl_FragCoord.z) + sheafLayerGap * gl_FragCoord.z;
    vec3 borders = depths - min(vec3(slack), (depths - vec3(depths.yz, 0.0)) / 2.0);
    bvec3 isBehind = lessThan(vec3(gl_FragCoord.z), borders);
    vec3 passed = mix(vec3(1.0), 1.0 - alphas, isBehind);
    return passed.x * passed.y * passed.z * (isBehind.z ? uintBitsToFloat(record.w) : 1.0);
}
#endif
