// Traces the paths of one step.
#include "sheaf/tracing/on_device.glsl"
#include "sheaf/tracing/scattering.glsl"
#include "sheaf/tracing/path.glsl"
#include "sheaf/tracing/asking.glsl"
#include "sheaf/tracing/glass.glsl"
#include "sheaf/tracing/paths.glsl"
#include "sheaf/tracing/glossy_sky.glsl"
#include "sheaf/tracing/departures.glsl"
#include "sheaf/tracing/pixel_light.glsl"

layout(location = 0) out uvec4 sampledLight;
layout(location = 1) out uvec4 sampledFacts;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    SurfaceTexels texels = surfaceTexelsAt(tracedPixel(texel));
    SeenSurface seen = unpackSurface(texels);
    PixelLight traced = tracePixel(texel, seen);
    sampledLight = packLight(traced.light);
    sampledFacts = sampleFacts(texels, seen, traced.distance);
}
