// The outline's colour, as sRGB, and a code that tells selections apart. Alpha is coverage.
uniform vec3 usualColor;

layout(location = 0) out vec4 maskColor;
layout(location = 1) out vec4 maskCode;

vec3 threeBytes(float number) { return vec3(uvec3(number) >> uvec3(0u, 8u, 16u) & 255u) / 255.0; }

void main() {
    evaluateSurface();
    maskColor = vec4(vOutline.x < 0.0 ? usualColor : threeBytes(vOutline.x), 1.0);
    maskCode = vec4(threeBytes(vOutline.y), 1.0);
}
