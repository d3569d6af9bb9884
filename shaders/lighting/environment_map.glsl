// The environment, prefiltered by EnvironmentMap.
layout(std140) uniform SheafEnvironment {
    mat3 rotation; // From the world to the map.
    float intensity;
    float roughestLevel;
} sheafEnvironment;
uniform samplerCube environmentCube;

vec3 environmentRadiance(vec3 direction, float roughness) {
    float level = sheafEnvironment.roughestLevel * roughness * (2.0 - roughness);
    return textureLod(environmentCube, sheafEnvironment.rotation * direction, level).rgb * sheafEnvironment.intensity;
}

// The radiance of a white matte surface that faces `normal`. The roughest lobe is exactly the cosine.
vec3 environmentDiffuse(vec3 normal) { return environmentRadiance(normal, 1.0); }
