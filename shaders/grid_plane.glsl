// The grid's plane, positive on the camera's side, and the size of a pixel: in perspective, one metre ahead.
uniform vec4 gridPlane;
uniform float gridPixelSize;

// Whether a surface is in front of the grid, and does not just lie in its plane.
bool hidesGrid(vec3 position) {
    float depth = -dot(position, frame.orientation[2]);
    // A depth may come from anywhere in its pixel, over which a slanting plane rises this much.
    float rise = gridPixelSize * mix(1.0, depth, frame.perspective) * length((gridPlane.xyz * frame.orientation).xy);
    float rounding = 2e-5 * depth + 1e-6 * frame.depthTerms.y * (1.0 - frame.perspective);
    return dot(gridPlane, vec4(position, 1.0)) > 0.6 * rise + rounding;
}
