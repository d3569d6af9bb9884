// The light that rays have found for this pixel.
#if defined(TRACED_LIGHT) || defined(TRACED_SURFACES)
#include "sheaf/tracing/packing.glsl"

// The normal and the roughness of the one glossy lobe that is traced.
vec4 tracedLobe(Surface s) {
    float roughness = clamp(s.roughness, 0.0, 1.0);
#ifdef ANISOTROPY
    roughness = mix(roughness, 1.0, 0.5 * square(s.anisotropy));
#endif
#ifdef CLEARCOAT
    if (s.clearcoat > 0.0 && s.clearcoatRoughness < roughness) return vec4(s.clearcoatNormal, max(s.clearcoatRoughness, 0.0));
#endif
    return vec4(s.normal, roughness);
}

#ifdef TRACED_LIGHT
uniform usampler2D tracedLight;
uniform float tracedUnit;

TracedLight tracedLightHere() {
    TracedLight light = unpackLight(texelFetch(tracedLight, ivec2(gl_FragCoord.xy * frame.size / sheafView.size), 0));
    vec4 scale = vec4(vec3(tracedUnit), 1.0);
    return TracedLight(light.body * scale, light.reflection * scale);
}

// The share of the environment's light that arrives.
float tracedOpenness() { return tracedLightHere().body.a; }
#endif
#endif
