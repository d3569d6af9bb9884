// What both stages of particles and ribbons start with.
#include "sheaf/material.glsl"

#define TRIANGLES
#define HAS_NORMAL
#define HAS_COLOR

#ifdef MARK
#ifndef OWN_DEPTH
#define OWN_DEPTH
#endif
#else
// Rays and ambient occlusion tell of the surface behind a pixel, which is not where this is.
#undef TRACED_LIGHT
#undef TRACED_SHADOWS
#undef AMBIENT_OCCLUSION
#endif

// This is the second draw, which gives additive light the alpha that it needs to show against the background.
uniform bool drawsGlowAlpha;

// Metres along the view axis.
float depthOf(vec3 position) { return -dot(position, frame.orientation[2]); }

// The metres that a pixel spans there.
float pixelSizeAt(vec3 position) {
    return frame.window.w / frame.size.y * mix(1.0, max(depthOf(position), 0.0), frame.perspective);
}
