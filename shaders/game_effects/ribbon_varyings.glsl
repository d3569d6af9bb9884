// From ribbon.vert to mark.frag and trail.frag.
centroid VARYING vec3 vInside; // The position, within the triangle even where the pixel's centre is not.
VARYING float vAlong;          // In lengths of the image.
VARYING vec2 vAcross;          // The metres from the middle, and half the width. Their ratio stays true on a taper.
centroid VARYING vec2 vLeft;   // By age, and by place in the ring: 0 is gone, and from 1 on there is no fading.
