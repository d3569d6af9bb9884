// Averages four pixels along a row or a column, leaving out those on other surfaces.
uniform sampler2D depth;
uniform vec2 direction;
uniform float strength; // In the last pass, which turns half the hidden share into the factor for light. Else 0.

float storedDepthAt(float pixels) { return textureLod(depth, vUv + direction * pixels / frame.size, 0.0).r; }

void main() {
    // Stored depths run evenly across a plane, so the surface is followed however steep it is.
    float center = storedDepthAt(0.0), forth = storedDepthAt(1.0) - center, back = center - storedDepthAt(-1.0);
    float slope = abs(forth) < abs(back) ? forth : back;
    float tolerance = 8.0 * frame.window.w * mix(1.0, linearDepth(center), frame.perspective) / frame.size.y;

    // Pixels four apart have the same pattern, so either stands in for the other where an edge is in the way.
    vec2 sum = vec2(readSource(vUv).r, 1.0);
    for (int i = 1; i < 4; ++i) {
        vec2 pair = vec2(0.0);
        for (int pixels = i - 4; pixels < 4; pixels += 4) {
            vec2 uv = vUv + direction * float(pixels) / frame.size;
            float miss = linearDepth(storedDepthAt(float(pixels))) - linearDepth(center + slope * float(pixels));
            if (abs(miss) <= tolerance && uv == clamp(uv, 0.0, 1.0)) pair += vec2(readSource(uv).r, 1.0) * float(4 - abs(pixels));
        }
        sum += pair / max(pair.y, 1e-6);
    }
    float hidden = sum.x / sum.y;
    fragmentColor = vec4(strength > 0.0 ? pow(clamp(1.0 - 2.0 * hidden, 1e-3, 1.0), strength) : hidden);
}
