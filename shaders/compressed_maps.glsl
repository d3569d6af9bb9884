// The channels that a block-compressed map lacks, as Image::pixel gives them.
vec4 sheafOpaque(vec4 texel) { return vec4(texel.rgb, 1.0); }
vec4 sheafGrey(vec4 texel) { return vec4(texel.rrr, 1.0); }

vec4 sheafWithNormalZ(vec4 texel) {
    vec2 normal = texel.xy * 2.0 - 1.0;
    return vec4(texel.xy, sqrt(max(1.0 - dot(normal, normal), 0.0)) * 0.5 + 0.5, 1.0);
}
