// One step down or up a pyramid of blurs. Going up, each level is blended into the larger one.
uniform float weight;

void main() {
    vec2 reach = sourceTexel();
#ifdef UPWARDS
    reach *= 0.75;
#endif
    vec3 sum = readSource(vUv + reach).rgb + readSource(vUv - reach).rgb +
               readSource(vUv + vec2(reach.x, -reach.y)).rgb + readSource(vUv + vec2(-reach.x, reach.y)).rgb;
    fragmentColor = vec4((sum + 2.0 * readSource(vUv).rgb) / 6.0, weight);
}
