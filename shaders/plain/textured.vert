#version 330 core
// "VertexShader", for material files that pair it with a fragment shader of their own.
layout(location = 0) in vec3 position;
layout(location = 2) in vec2 vertexUv;
uniform mat4 mvpMat;
out vec2 uv;

void main() {
    uv = vertexUv;
    gl_Position = mvpMat * vec4(position, 1.0);
}
