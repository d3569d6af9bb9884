// Puts the depth and the light of what is solid into one texture, for paths through glass to look up.
#include "sheaf/tracing/block.glsl"

uniform usampler2D sheafSolidPlaces;

layout(location = 0) out uvec4 solidPicture;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec4 light = toHalves(texelFetch(source, pixel, 0) / vec4(vec3(tracing.unit), 1.0));
    solidPicture = uvec4(texelFetch(sheafSolidPlaces, pixel, 0).x, light.x | light.y << 16, light.z | light.w << 16, 0u);
}
