// How much of the grid a blended surface hides.
#include "sheaf/grid_plane.glsl"

layout(location = 0) out vec4 cover;

void main() {
    Surface s = evaluateSurface();
    cover = vec4(hidesGrid(vPosition) ? s.baseColor.a : 0.0);
}
