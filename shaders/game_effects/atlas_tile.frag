// Copies an image into its tile of an ImageAtlas. Premultiplied, clear texels lend no colour to their neighbours.
uniform vec2 tileOverImage;

void main() {
    vec4 texel = clamp(texture(source, vUv * tileOverImage), 0.0, 1.0);
    fragmentColor = vec4(texel.rgb * texel.a, texel.a);
}
