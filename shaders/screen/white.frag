// The light that the exposure takes to 1.
#include "sheaf/screen/exposure.glsl"

void main() { fragmentColor = vec4(vec3(1.0 / max(pictureExposure(), 1e-4)), 1.0); }
