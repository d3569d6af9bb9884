// What the vertex shaders of particles and ribbons share.
#include "sheaf/game_effects/common.glsl"
#define VARYING out
#include "sheaf/varyings.glsl"

#ifdef ENVIRONMENT
#include "sheaf/lighting/environment_map.glsl"
#endif

// The environment's light, averaged over all directions.
out vec3 vSurroundings;

// `bulge` points from the middle of a puff to the vertex, and brightens one side by as much as it dims the other.
vec3 evenSurroundings(vec3 bulge) {
    vec3 sum = vec3(0.0);
#if defined(ENVIRONMENT) && !defined(MARK)
    for (int axis = 0; axis < 3; ++axis) {
        vec3 way = mat3(1.0)[axis];
        sum += environmentDiffuse(way) * (1.0 + bulge[axis]) + environmentDiffuse(-way) * (1.0 - bulge[axis]);
    }
#endif
    return sum / 6.0;
}

void placeVertex(vec3 position, vec3 normal, vec4 color) {
    vPosition = position;
    vNormal = normal;
    vColor = color;
    vMaterial = 0u;
    vParameters = vec4(0.0);
    gl_Position = sheafView.viewProjection * vec4(position, 1.0);
#ifdef OWN_DEPTH
    // It only clips: in perspective at the near plane, where it equals w.
    gl_Position.z = linearDepth(1.0) * frame.perspective;
#endif
}

// A triangle of these draws nothing.
void hideVertex() { gl_Position = vec4(2.0, 2.0, 0.0, 1.0); }
