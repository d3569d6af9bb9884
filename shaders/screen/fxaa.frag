// Anti-aliasing after the fact, in the manner of Lottes's FXAA: finds the stair step that a pixel lies on, and blends
// across the edge by the pixel's place along that step.

float brightness(vec4 color) {
    return sqrt(dot(color.rgb, vec3(0.3, 0.59, 0.11))) + 0.25 * color.a;
}

float brightnessBeside(int x, int y) {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(source, 0) - 1);
    return brightness(texelFetch(source, pixel, 0));
}

// How many pixels the edge goes on in one direction, and how the brightness differs where it ends.
vec2 followEdge(vec2 start, vec2 direction, float onEdge, float threshold) {
    float reach = 0.0, change = 0.0;
    for (int i = 0; i < 10 && abs(change) < threshold; ++i) {
        reach += i < 5 ? 1.0 : 3.0;
        change = brightness(readSource(start + direction * reach)) - onEdge;
    }
    return vec2(reach, change);
}

void main() {
    float center = brightnessBeside(0, 0);
    vec4 sides = vec4(brightnessBeside(-1, 0), brightnessBeside(1, 0), brightnessBeside(0, -1), brightnessBeside(0, 1));
    vec4 contrasts = abs(sides - center);
    // The target starts as a copy. A software driver skips work after a discard, but runs both sides of a branch.
    if (max(largest(contrasts.xyz), contrasts.w) <= max(0.04, 0.1 * center)) discard;

    vec2 texel = sourceTexel(), right = vec2(texel.x, 0.0), up = vec2(0.0, texel.y), place = vUv;
    vec4 corners = vec4(brightnessBeside(-1, -1), brightnessBeside(1, -1), brightnessBeside(-1, 1), brightnessBeside(1, 1));
    vec3 rowBends = abs(vec3(corners.x + corners.y, sides.x + sides.y, corners.z + corners.w) - 2.0 * vec3(sides.z, center, sides.w));
    vec3 columnBends = abs(vec3(corners.x + corners.z, sides.z + sides.w, corners.y + corners.w) - 2.0 * vec3(sides.x, center, sides.y));
    bool isHorizontal = dot(columnBends - rowBends, vec3(1.0, 2.0, 1.0)) >= 0.0;

    vec2 neighbours = isHorizontal ? sides.zw : sides.xy;
    bool isLow = abs(neighbours.x - center) > abs(neighbours.y - center);
    float other = isLow ? neighbours.x : neighbours.y, onEdge = (center + other) / 2.0;
    vec2 across = (isHorizontal ? up : right) * (isLow ? -1.0 : 1.0), along = isHorizontal ? right : up;

    float threshold = abs(other - center) / 4.0;
    vec2 back = followEdge(vUv + across / 2.0, -along, onEdge, threshold);
    vec2 forth = followEdge(vUv + across / 2.0, along, onEdge, threshold);
    vec2 nearer = back.x < forth.x ? back : forth;
    // Only where the step ends by the other side taking over.
    if ((nearer.y < 0.0) != (center < onEdge)) place += across * (0.5 - (nearer.x - 0.5) / (back.x + forth.x - 1.0));
    fragmentColor = readSource(place);
}
