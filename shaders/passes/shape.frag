// For passes that need only coverage and depth: shadows, a prepass of depth alone, and the outline's mask.
layout(location = 0) out vec4 coverage;

void main() {
    evaluateSurface();
    coverage = vec4(1.0);
}
