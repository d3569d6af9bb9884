// For passes that need only coverage and depth: shadows, and a prepass of depth alone.
layout(location = 0) out vec4 coverage;

void main() {
    evaluateSurface();
    coverage = vec4(1.0);
}
