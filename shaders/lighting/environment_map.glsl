// The environment, prefiltered by EnvironmentMap.
struct Environment {
    mat3 rotation; // From the world to the map.
    float intensity;
    float roughestLevel;
};
uniform Environment environment;
uniform samplerCube environmentCube;
// Nine spherical harmonics, with their constants and the cosine lobe folded in.
uniform vec3 environmentHarmonics[9];

vec3 environmentRadiance(vec3 direction, float roughness) {
    float level = environment.roughestLevel * roughness * (2.0 - roughness);
    return textureLod(environmentCube, environment.rotation * direction, level).rgb * environment.intensity;
}

// The radiance of a white matte surface that faces `normal`.
vec3 environmentDiffuse(vec3 normal) {
    vec3 n = environment.rotation * normal;
    vec3 sum = environmentHarmonics[0] + environmentHarmonics[1] * n.x + environmentHarmonics[2] * n.y +
               environmentHarmonics[3] * n.z + environmentHarmonics[4] * (n.x * n.y) +
               environmentHarmonics[5] * (n.y * n.z) + environmentHarmonics[6] * (n.z * n.x) +
               environmentHarmonics[7] * (3.0 * n.z * n.z - 1.0) + environmentHarmonics[8] * (n.x * n.x - n.y * n.y);
    return max(sum, 0.0) * environment.intensity;
}
