#version 330 core
// "FragmentShader", for material files that pair it with a vertex shader of their own.
uniform sampler2D slot0;
in vec2 uv;
out vec4 color;

void main() {
    color = texture(slot0, uv);
}
