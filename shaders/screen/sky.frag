#include "sheaf/lighting/environment_map.glsl"
#include "sheaf/tone_mapping.glsl"

uniform bool storesLight;

void main() {
    vec3 direction = normalize(frame.orientation * vec3(viewPosition(vUv, 1.0).xy * frame.perspective, -1.0));
#ifdef EQUIRECTANGULAR
    // The image itself is sharper than its cube.
    direction = sheafEnvironment.rotation * direction;
    vec2 uv = vec2(0.5 + atan(direction.z, direction.x) / (2.0 * pi), 1.0 - acos(clamp(direction.y, -1.0, 1.0)) / pi);
    vec3 light = readSource(uv).rgb * sheafEnvironment.intensity;
#else
    vec3 light = environmentRadiance(direction, 0.0);
#endif
    fragmentColor = sheafOutput(light, 1.0, frame.exposure, storesLight);
}
