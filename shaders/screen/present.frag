// Shows a picture with premultiplied alpha in the host's framebuffer.
uniform sampler2D source;
uniform bool encodes;
in vec2 vUv;
layout(location = 0) out vec4 fragmentColor;

void main() {
    fragmentColor = textureLod(source, vUv, 0.0);
    if (!encodes) return;
    vec3 straight = clamp(fragmentColor.rgb / max(fragmentColor.a, 1e-6), 0.0, 1.0);
    vec3 encoded = mix(1.055 * pow(straight, vec3(1.0 / 2.4)) - 0.055, 12.92 * straight, lessThan(straight, vec3(0.0031308)));
    fragmentColor.rgb = encoded * fragmentColor.a;
}
