// Averages seven pixels of a row or a column, leaving out those on other surfaces. Red is half of what near things hide,
// and green half of what all do.
uniform sampler2D depth;
uniform vec2 stride;    // In pixels.
uniform float strength; // In the last pass, which makes the factor for light of the two. Else 0.

float storedDepthAt(vec2 pixels) { return textureLod(depth, vUv + pixels / frame.size, 0.0).r; }

void main() {
    // Stored depths run evenly across a plane, so the surface is followed however steep it is.
    float apart = length(stride), center = storedDepthAt(vec2(0.0));
    float forth = storedDepthAt(stride / apart) - center, back = center - storedDepthAt(-stride / apart);
    float slope = (abs(forth) < abs(back) ? forth : back) * apart;
    float tolerance = (6.0 + 2.0 * apart) * frame.window.w * mix(1.0, linearDepth(center), frame.perspective) / frame.size.y;

    // Pixels four apart have the same pattern, so either stands in for the other where an edge is in the way.
    vec2 own = readSource(vUv).rg;
    vec3 sum = vec3(own, 1.0);
    for (int i = 1; i < 4; ++i) {
        vec3 pair = vec3(0.0);
        for (int tap = i - 4; tap < 4; tap += 4) {
            vec2 uv = vUv + stride * float(tap) / frame.size;
            float miss = linearDepth(storedDepthAt(stride * float(tap))) - linearDepth(center + slope * float(tap));
            if (abs(miss) <= tolerance && uv == clamp(uv, 0.0, 1.0)) pair += vec3(readSource(uv).rg, 1.0) * float(4 - abs(tap));
        }
        sum += apart > 1.0 ? pair / 4.0 : pair / max(pair.z, 1e-6);
    }
    // Long strides are for the far samples, which are few. They would smear the shade in a crease.
    vec2 hidden = vec2(apart > 1.0 ? own.x : sum.x / sum.z, sum.y / sum.z);
    fragmentColor = strength > 0.0 ? vec4(pow(clamp(1.0 - 2.0 * max(hidden.x, hidden.y), 1e-3, 1.0), strength)) : vec4(hidden, 0.0, 0.0);
}
