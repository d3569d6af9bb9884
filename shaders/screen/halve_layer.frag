// The next mipmap of one layer. Each pixel lies between four texels of the level before, which filtering averages.
uniform sampler2DArray source;
uniform float layer;
in vec2 vUv;
layout(location = 0) out vec4 fragmentColor;

void main() {
    fragmentColor = textureLod(source, vec3(vUv, layer), 0.0);
}
