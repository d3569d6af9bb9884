// Stores a colour as a depth, so that the tints of glass lie in the shadow atlas and need no sampler of their own.
uniform float size; // Of the part of the source that is in use.

void main() {
    vec3 bytes = round(texelFetch(source, ivec2(vUv * size), 0).rgb * 255.0);
    gl_FragDepth = dot(bytes, vec3(65536.0, 256.0, 1.0)) / 16777216.0;
    fragmentColor = vec4(0.0);
}
