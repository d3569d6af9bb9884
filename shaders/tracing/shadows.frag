// Traces the shadows of one step.
#include "sheaf/tracing/on_device.glsl"
#include "sheaf/tracing/pixel_shadows.glsl"

layout(location = 0) out uvec4 shadows;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    SeenSurface seen = unpackSurface(surfaceTexelsAt(pixel));
    shadows = seen.isLit ? traceShadows(pixel, seen) : uvec4(noShadows);
}
