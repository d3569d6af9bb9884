// What the tracer knows of the surface that a pixel shows. Its own effect has worked that out, in surfaces.frag.
struct SeenSurface {
    float depth; // Metres along the view axis. 0 where there is none.
    bool isLit;
    bool isLitFromBehind;
    vec3 normal;
    vec3 flatNormal; // The triangle's own.
    vec3 move;       // From where the point is to where it was in the frame before.

    // The one glossy lobe that is traced: the clear coat, if there is one.
    vec3 mirrorNormal;
    float roughness;
    float curvature;      // The angle by which that normal turns from one pixel to the next.
    float reflectedShare; // Of all that the surface gives back.
    float reflectance;    // Head on.
    float albedo;         // The share of even light that the lobe reflects towards the eye.

    // Shares of the rest, for each colour.
    vec3 translucent;
    vec3 transmitted;
    float thickness;
    float ior;
    float dispersion;
    vec3 absorption; // For each metre.
};

// The three textures that hold it. The last is there only for glass.
struct SurfaceTexels {
    uvec4 place;
    uvec4 lobes;
    uvec4 glass;
};

// The normal and roughness in short, by which filters tell whether two pixels get like light.
uint packLook(vec3 normal, float roughness) { return toBytes(vec4(normal * 0.5f + 0.5f, roughness)); }
vec4 unpackLook(uint bits) { return fromBytes(bits) * vec4(2.0f, 2.0f, 2.0f, 1.0f) - vec4(1.0f, 1.0f, 1.0f, 0.0f); }

SurfaceTexels packSurface(SeenSurface s) {
    uvec4 move = toHalves(vec4(s.move, s.curvature));
    uvec4 medium = toHalves(vec4(s.absorption, s.thickness));
    uint flags = (s.isLit ? 1u : 0u) | (s.isLitFromBehind ? 2u : 0u);
    flags |= (uint(sqrt(clamp(s.reflectance, 0.0f, 1.0f)) * 60.0f + 0.5f) << 2u) | toBytes(vec4(0.0f, sqrt(s.albedo), 0.0f, 0.0f));
    return SurfaceTexels(
        uvec4(floatBitsToUint(s.depth), packLook(s.normal, s.roughness), move.x | (move.y << 16u), move.z | (move.w << 16u)),
        uvec4(packDirection(s.mirrorNormal), packDirection(s.flatNormal), toBytes(vec4(s.translucent, s.reflectedShare)),
              flags | (medium.w << 16u)),
        uvec4(toBytes(vec4(s.transmitted, s.dispersion / 32.0f)), floatBitsToUint(s.ior), medium.x | (medium.y << 16u),
              medium.z));
}

SeenSurface unpackSurface(SurfaceTexels texels) {
    uvec4 place = texels.place;
    uvec4 lobes = texels.lobes;
    uvec4 glass = texels.glass;
    vec4 look = unpackLook(place.y);
    vec4 move = fromHalves(uvec4(place.z, place.z >> 16u, place.w, place.w >> 16u));
    vec4 shares = fromBytes(lobes.z);
    vec4 through = fromBytes(glass.x);
    vec4 medium = fromHalves(uvec4(glass.z, glass.z >> 16u, glass.w, lobes.w >> 16u));
    return SeenSurface(uintBitsToFloat(place.x), (lobes.w & 1u) != 0u, (lobes.w & 2u) != 0u, normalize(vec3(look)),
                       unpackDirection(lobes.y), vec3(move), unpackDirection(lobes.x), look.w, move.w, shares.w,
                       square(float((lobes.w >> 2u) & 63u) / 60.0f), square(fromBytes(lobes.w).y),
                       vec3(shares), vec3(through), medium.w, uintBitsToFloat(glass.y), through.w * 32.0f, vec3(medium));
}
