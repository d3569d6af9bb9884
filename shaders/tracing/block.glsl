// What the tracer's shaders and its filters all start with.
#include "sheaf/tracing/packing.glsl"
#include "sheaf/tracing/seen_surface.glsl"
#include "sheaf/tracing/settings.glsl"

layout(std140) uniform SheafTracing { TraceSettings tracing; };

#include "sheaf/tracing/camera.glsl"

uniform usampler2D seenPlaces, seenLobes;
#ifdef THROUGH_GLASS
uniform usampler2D seenGlass;
#endif

SurfaceTexels surfaceTexelsAt(ivec2 pixel) {
    SurfaceTexels texels = SurfaceTexels(texelFetch(seenPlaces, pixel, 0), texelFetch(seenLobes, pixel, 0), uvec4(0u));
#ifdef THROUGH_GLASS
    texels.glass = texelFetch(seenGlass, pixel, 0);
#endif
    return texels;
}
