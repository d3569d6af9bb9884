// For passes that need only coverage and depth: shadows, the depth for ambient occlusion, and the outline's mask.
#define SHAPE_ONLY
#include "sheaf/evaluate_surface.glsl"

layout(location = 0) out vec4 coverage;

void main() {
    evaluateSurface();
    coverage = vec4(1.0);
}
