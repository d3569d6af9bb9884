#include "sheaf/effects/scalar_colors.glsl"

#define UNLIT

void surface(inout Surface s) {
    s.baseColor = material.baseColor * baseColorMap();
    applyScalarColors(s);
}
