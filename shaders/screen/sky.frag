#include "sheaf/lighting/environment_map.glsl"
#include "sheaf/tone_mapping.glsl"

void main() {
    vec3 direction = normalize(frame.orientation * vec3(viewPosition(vUv, 1.0).xy * frame.perspective, -1.0));
#ifdef EQUIRECTANGULAR
    // The image itself is sharper than its cube.
    direction = environment.rotation * direction;
    vec2 uv = vec2(0.5 + atan(direction.z, direction.x) / (2.0 * pi), 1.0 - acos(clamp(direction.y, -1.0, 1.0)) / pi);
    fragmentColor = sheafOutput(readSource(uv).rgb * environment.intensity, 1.0);
#else
    fragmentColor = sheafOutput(environmentRadiance(direction, 0.0), 1.0);
#endif
}
