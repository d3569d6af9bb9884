// Fog that has a height, to blend over a plain background.
#include "sheaf/fog.glsl"
#include "sheaf/tone_mapping.glsl"

uniform bool storesLight;

void main() {
    float seen = skySeenThroughFog(frame.orientation * viewPosition(vUv, 1.0));
    fragmentColor = sheafOutput(frame.fog.rgb, 1.0 - seen, frame.exposure, storesLight);
}
