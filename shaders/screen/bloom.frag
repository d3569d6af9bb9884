// One step down or up a pyramid of blurs. Going up, each level is blended into the larger one.
uniform float weight;
uniform vec4 toSource; // A scale and an offset, since in a tile the levels cover slightly different parts of the picture.

#ifdef EXCESS_LIGHT
uniform sampler2D sheafExcessLight;
#endif

void main() {
    vec2 uv = vUv * toSource.xy + toSource.zw, reach = sourceTexel();
#ifdef UPWARDS
    reach *= 0.75;
#endif
    vec3 center = readSource(uv).rgb;
    vec3 sum = readSource(uv + reach).rgb + readSource(uv - reach).rgb +
               readSource(uv + vec2(reach.x, -reach.y)).rgb + readSource(uv + vec2(-reach.x, reach.y)).rgb;
    fragmentColor = vec4((sum + 2.0 * center) / 6.0, weight);
#ifdef EXCESS_LIGHT
    // What the resolve took off bright edges comes back, as far as the passes since then have not dimmed them.
    vec4 excess = textureLod(sheafExcessLight, vUv, 0.0);
    fragmentColor.rgb += excess.rgb * min(largest(center) / max(excess.a, 1e-6), 1.0);
#endif
}
