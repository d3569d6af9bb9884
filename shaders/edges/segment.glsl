// What the two stages that draw edges share. The includer defines VARYING as `out` or `in`.
#include "sheaf/frame.glsl"
#include "sheaf/view.glsl"

uniform float lineWidth; // In the target's pixels.

flat VARYING vec4 vEnds;  // In pixels.
flat VARYING vec4 vFacts; // The depth of each end in metres, the line's opacity, and a factor for where it is seen.

// A line that is thinner than a pixel is drawn that wide, and fainter.
float lineRadius() { return max(lineWidth, 1.0) / 2.0; }
