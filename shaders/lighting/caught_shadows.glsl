// What a shadow catcher shows: the shadows of the lights and of the environment, each by the light that it takes away.
#ifdef SHADOW_CATCHER
// sheaf/lighting/environment.glsl brings these.
vec3 environmentDiffuse(vec3 normal);
float tracedOpenness();

#ifdef TRACED_LIGHT
float hiddenEnvironment(Surface s) { return 1.0 - tracedOpenness(); }
#else
// From GroundShadow. A position's X and -Z, times the place's z, plus its xy, are its UV.
uniform sampler2D groundShadow;
uniform vec3 groundShadowPlace;

float hiddenEnvironment(Surface s) {
    vec2 uv = vec2(vPosition.x, -vPosition.z) * groundShadowPlace.z + groundShadowPlace.xy;
    return groundShadowPlace.z > 0.0 ? textureLod(groundShadow, uv, 0.0).r * max(s.geometryNormal.y, 0.0) : 0.0;
}
#endif

// How much of the light that would reach this point is blocked.
float shadowedShare(Surface s) {
    directLight(s, prepareShading(s));
    float fromAround = pi * largest(environmentDiffuse(s.normal));
    float hidden = (vMaterial & noShadowsFlag) != 0u ? 0.0 : hiddenEnvironment(s) * s.occlusion.r;
    return (shadowedSum + fromAround * hidden) / max(unshadowedSum + fromAround, 1e-20);
}
#endif
