// From particle.vert to particle.frag.
VARYING vec2 vUv;
VARYING vec3 vBulge;        // See `evenSurroundings`.
flat VARYING vec4 vCorners; // In the atlas: of its frame, and of the next.
flat VARYING vec4 vFrame;   // Its size in texels or 0 for a streak, the share of the next, and the texels in a pixel.
flat VARYING vec3 vLook;    // Whether it is lit, whether it is additive, and the metres over which it is soft.
