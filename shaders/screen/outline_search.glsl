// What the steps of the outline share. They look for two things: the outside's nearest selection, and the inside's
// nearest seam, which is where two selections meet.
uniform float width;  // In pixels.
uniform ivec4 area;   // The first and the last pixel that the steps draw.

const float nowhere = 1e4;

// How many pixels a search goes each way.
int searchReach() { return int(ceil(width + 0.5)); }
ivec2 withinArea(ivec2 pixel) { return clamp(pixel, area.xy, area.zw); }

// To the rim of a selection that covers a share of the pixel at `offset`.
float distanceToRim(vec2 offset, float share) { return share > 0.0 ? length(offset) + 0.5 - share : nowhere; }
