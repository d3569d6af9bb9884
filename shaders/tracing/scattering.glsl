// What a surface does to a path: a matte and a glossy lobe, or glass. Only the surface that a pixel shows has every
// layer of its material, and the lit shaders see to those.

struct Scatterer {
    vec3 position; // Clear of the surface.
    vec3 normal;
    vec3 flatNormal;
    vec3 toEye;
    vec3 matte; // The share of even light that each lobe gives back.
    vec3 gloss;
    float roughness;
};

float glossChance(Scatterer at) {
    float gloss = luminanceOf(at.gloss);
    return gloss / max(gloss + luminanceOf(at.matte), 1e-9f);
}

// A path that is already blurred, by `leastRoughness`, sees no sharp highlight: that would be a spark.
Scatterer scattererAt(vec3 point, vec3 toEye, RaySurface surface, float leastRoughness) {
    float smoothness = 1.0f - surface.roughness;
    float grazing = schlickWeight(dot(surface.normal, toEye)) * smoothness * smoothness;
    float dielectric = surface.specular > 0.0f ? mix(surface.specular, 1.0f, grazing) : 0.0f;
    vec3 gloss = mix(vec3(dielectric), mix(surface.baseColor, vec3(1.0f), grazing), surface.metallic);
    vec3 matte = surface.baseColor * ((1.0f - surface.metallic) * (1.0f - dielectric));
    // Seen through a blur, a surface with a faint or wide gloss is as a matte one of its colour, which has less noise.
    if (leastRoughness > 0.3f && (surface.roughness > 0.5f || largest(gloss) < 0.15f)) {
        matte = surface.baseColor;
        gloss = vec3(0.0f);
    }
    return Scatterer(point + surface.flatNormal * clearanceAt(point), surface.normal, surface.flatNormal, toEye, matte,
                     gloss, max(surface.roughness, leastRoughness));
}

// What white lobes give towards the eye for each unit of illuminance from a source of that `spread`: matte, glossy.
vec2 lobeResponses(Scatterer at, vec3 toLight, float spread) {
    float cosine = max(dot(at.normal, toLight), 0.0f);
    if (largest(at.gloss) <= 0.0f) return vec2(cosine / pi, 0.0f);
    float roughness = clamp(max(at.roughness, sqrt(0.5f * spread)), smallestRoughness, 1.0f);
    float halfway = clamp(dot(at.normal, safeNormalize(at.toEye + toLight)), 0.0f, 1.0f);
    return vec2(1.0f / pi, ggx(roughness, halfway, max(dot(at.normal, at.toEye), 1e-4f), cosine)) * cosine;
}

vec3 reflectedShare(Scatterer at, vec3 toLight, float spread) {
    vec2 responses = lobeResponses(at, toLight, spread);
    return at.matte * responses.x + at.gloss * responses.y;
}

// About how densely a path's next directions lie around this one.
float scatterDensity(Scatterer at, vec3 direction) {
    vec2 responses = lobeResponses(at, direction, 0.0f);
    return mix(responses.x, responses.y, glossChance(at));
}

// It may point into the surface, where it would meet another facet.
vec3 glossyDirection(Scatterer at, vec2 random) {
    return reflect(-at.toEye, visibleFacet(at.normal, at.toEye, at.roughness, random));
}

// Through a facet of a volume's boundary. It is zero where all is reflected.
vec3 refractedDirection(vec3 toEye, vec3 facet, float ratio) { return refract(-toEye, facet, 1.0f / ratio); }

// A thin wall bends nothing, but a rough one blurs as much as its facets would have bent.
vec3 directionThroughWall(vec3 toEye, vec3 normal, vec3 facet, float ior) {
    return normalize((normal - facet) * clamp(2.0f * ior - 2.0f, 0.0f, 1.0f) - toEye);
}
