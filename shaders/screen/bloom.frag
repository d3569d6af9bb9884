// One step down or up a pyramid of blurs. Going up, each level is blended into the larger one.
uniform float weight;

#ifdef EXCESS_LIGHT
uniform sampler2D excessLight;

// With what the resolve took off bright edges, as far as the passes since then have not dimmed them.
vec3 lightAt(vec2 uv) {
    vec3 light = readSource(uv).rgb;
    vec4 excess = textureLod(excessLight, uv, 0.0);
    return light + excess.rgb * min(largest(light) / max(excess.a, 1e-6), 1.0);
}
#else
vec3 lightAt(vec2 uv) { return readSource(uv).rgb; }
#endif

void main() {
    vec2 reach = sourceTexel();
#ifdef UPWARDS
    reach *= 0.75;
#endif
    vec3 sum = lightAt(vUv + reach) + lightAt(vUv - reach) + lightAt(vUv + vec2(reach.x, -reach.y)) +
               lightAt(vUv + vec2(-reach.x, reach.y));
    fragmentColor = vec4((sum + 2.0 * lightAt(vUv)) / 6.0, weight);
}
