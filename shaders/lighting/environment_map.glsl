// The environment, prefiltered by EnvironmentMap.
struct Environment {
    mat3 rotation; // From the world to the map.
    float intensity;
    float roughestLevel;
};
uniform Environment environment;
uniform samplerCube environmentCube;

vec3 environmentRadiance(vec3 direction, float roughness) {
    float level = environment.roughestLevel * roughness * (2.0 - roughness);
    return textureLod(environmentCube, environment.rotation * direction, level).rgb * environment.intensity;
}

// The radiance of a white matte surface that faces `normal`. The roughest lobe is exactly the cosine.
vec3 environmentDiffuse(vec3 normal) { return environmentRadiance(normal, 1.0); }
