// What every full-screen fragment shader starts with.
#include "sheaf/frame.glsl"

in vec2 vUv;
#ifndef OWN_OUTPUTS
layout(location = 0) out vec4 fragmentColor;
#endif
uniform sampler2D source;

vec4 readSource(vec2 uv) { return textureLod(source, uv, 0.0); }
vec2 sourceTexel() { return 1.0 / vec2(textureSize(source, 0)); }
