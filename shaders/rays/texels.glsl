// A Texel in 128 bits. It is also C++, as sheaf/rays/language.glsl explains.
//
//     X  the roots of red, green and blue in 10 bits each; 1 bit for not discarded
//     Y  alpha, metallic, roughness and the root of specular in 8 bits each
//     Z  emissive red and green, as the upper 16 bits after a float's sign
//     W  emissive blue; transmission and translucency in 8 bits each

uint packedShare(float share, float steps) { return uint(clamp(share, 0.0f, 1.0f) * steps + 0.5f); }
uint packedRoot(float share, float steps) { return packedShare(sqrt(max(share, 0.0f)), steps); }
uint packedLight(float light) { return light > 0.0f ? (floatBitsToUint(min(light, 1e20f)) + 0x4000u) >> 15 : 0u; }

uvec4 packTexel(Texel texel) {
    uint color = packedRoot(texel.color.x, 1023.0f) | packedRoot(texel.color.y, 1023.0f) << 10 |
                 packedRoot(texel.color.z, 1023.0f) << 20 | packedShare(texel.finish.w, 1.0f) << 30;
    uint finish = packedShare(texel.color.w, 255.0f) | packedShare(texel.finish.x, 255.0f) << 8 |
                  packedShare(texel.finish.y, 255.0f) << 16 | packedRoot(texel.finish.z, 255.0f) << 24;
    uint passing = packedShare(texel.passing.x, 255.0f) << 16 | packedShare(texel.passing.y, 255.0f) << 24;
    return uvec4(color, finish, packedLight(texel.emissive.x) | packedLight(texel.emissive.y) << 16,
                 packedLight(texel.emissive.z) | passing);
}

float unpackedByte(uint bits) { return float(bits & 255u) * (1.0f / 255.0f); }
float unpackedColor(uint bits) { return square(float(bits & 1023u) * (1.0f / 1023.0f)); }
float unpackedLight(uint bits) { return uintBitsToFloat((bits & 0xFFFFu) << 15); }

Texel unpackTexel(uvec4 bits) {
    return Texel(
        vec4(unpackedColor(bits.x), unpackedColor(bits.x >> 10), unpackedColor(bits.x >> 20), unpackedByte(bits.y)),
        vec4(unpackedByte(bits.y >> 8), unpackedByte(bits.y >> 16), square(unpackedByte(bits.y >> 24)), float(bits.x >> 30)),
        vec3(unpackedLight(bits.z), unpackedLight(bits.z >> 16), unpackedLight(bits.w)),
        vec2(unpackedByte(bits.w >> 16), unpackedByte(bits.w >> 24)));
}

bool isGlowing(uvec4 bits) { return (bits.z | (bits.w & 0xFFFFu)) != 0u; }

Texel mixTexels(Texel a, Texel b, float share) {
    return Texel(a.color + (b.color - a.color) * share, a.finish + (b.finish - a.finish) * share,
                 a.emissive + (b.emissive - a.emissive) * share, a.passing + (b.passing - a.passing) * share);
}
