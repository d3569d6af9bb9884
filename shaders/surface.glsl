// What an effect's `void surface(inout Surface s)` works on, and helpers for it.
#define VARYING in
#include "sheaf/varyings.glsl"

// Directions are in world space and of unit length. Colours are linear.
struct Surface {
    // To read.
    vec3 position;
    vec2 uv;
    vec3 toEye;
    vec3 geometryNormal; // On the side that is seen.
    vec4 instanceParameters;
    float time;

    // To set. The names and meanings are glTF's. Vertex colours and the instance's tint multiply `baseColor` afterwards.
    vec4 baseColor;
    float metallic;
    float roughness;
    vec3 normal;
    vec3 emissive;
    vec3 occlusion; // Multiplies the environment's light.

    // Each group below counts only if its macro is defined.
    float ior; // SPECULAR
    float specular;
    vec3 specularColor;

    float clearcoat; // CLEARCOAT
    float clearcoatRoughness;
    vec3 clearcoatNormal;

    vec3 sheenColor; // SHEEN
    float sheenRoughness;

    float transmission; // TRANSMISSION
    float thickness;
    vec3 attenuationColor;
    float attenuationDistance;
    float dispersion; // DISPERSION

    float iridescence; // IRIDESCENCE
    float iridescenceIor;
    float iridescenceThickness;

    float anisotropy; // ANISOTROPY
    vec3 anisotropyDirection;

    float diffuseTransmission; // DIFFUSE_TRANSMISSION, for which thickness and attenuation count too
    vec3 diffuseTransmissionColor;

    vec3 bakedLight; // BAKED_LIGHT: in lux. It takes the place of the diffuse light from all around.
};

// In metres. The node's scale is known only if a technique or a parameter turned transmission on.
float worldThickness(Surface s) {
#ifdef HAS_SCALE
    return s.thickness * vScale;
#else
    return s.thickness;
#endif
}

// The directions of growing U, of growing V, and out of the surface. Without tangents in the mesh, they follow `uv`.
mat3 tangentFrame(Surface s, vec2 uv) {
    vec3 normal = s.geometryNormal;
    float side = gl_FrontFacing ? 1.0 : -1.0;
#ifdef HAS_TANGENT_FRAME
    vec3 tangent = safeNormalize(vTangent.xyz - normal * dot(normal, vTangent.xyz));
    return mat3(tangent * side, cross(normal, tangent) * sign(vTangent.w), normal);
#else
    vec3 alongX = dFdx(vPosition), alongY = dFdy(vPosition);
    vec2 uvX = dFdx(uv), uvY = dFdy(uv);
    float flip = side * sign(uvX.x * uvY.y - uvY.x * uvX.y);
    vec3 tangent = (alongX * uvY.y - alongY * uvX.y) * flip, bitangent = (alongY * uvX.x - alongX * uvY.x) * flip;
    tangent = safeNormalize(tangent - normal * dot(normal, tangent));
    vec3 across = cross(normal, tangent);
    return mat3(tangent, across * sign(dot(across, bitangent)), normal);
#endif
}

// The normal that a texel of a tangent-space normal map stands for.
vec3 mappedNormal(Surface s, vec4 texel, vec2 uv, float scale) {
    return safeNormalize(tangentFrame(s, uv) * ((texel.xyz * 2.0 - 1.0) * vec3(scale, scale, 1.0)));
}

#ifdef HAS_heightMap
// Moves every map's UV to where the eye's ray meets the height field. White is the surface; black is `depth` below it,
// in UV units.
void applyParallax(Surface s, float depth) {
    const int steps = 12;
    vec3 toEye = s.toEye * tangentFrame(s, mapUv0);
    vec2 start = mapUv0, travel = -toEye.xy / max(toEye.z, 0.15) * depth;
    float hit = 1.0, lastGap = 1.0 - heightMap().r;
    if (lastGap <= 0.0) hit = 0.0;
    // No early exit: a texture read needs its neighbours to take the same path.
    for (int i = 1; i <= steps; ++i) {
        float ray = float(i) / float(steps);
        mapUv0 = start + travel * ray;
        float gap = 1.0 - heightMap().r - ray;
        if (gap <= 0.0 && lastGap > 0.0) hit = min(hit, ray + gap / (lastGap - gap) / float(steps));
        lastGap = gap;
    }
    mapUv0 = start + travel * hit;
}
#endif
