// One triangle that covers the viewport, at the far plane.
uniform float farDepth; // In clip space.
out vec2 vUv;

void main() {
    vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(vUv * 2.0 - 1.0, farDepth, 1.0);
}
