// The share of an even sky that the casters hide from each point of the ground. All is seen from above, in units of the
// picture's side. Over each texel, a caster is taken to fill the column from its lowest surface to its highest.
uniform sampler2D ground, lowest, highest;
uniform float depthRange;
uniform float reach; // What is further aside hides nothing.

// The share of the sky's light that comes from below the elevation of a point.
float shareBelow(float height, float aside) {
    float rise = square(max(height, 0.0));
    return rise / (rise + aside * aside + 1e-12);
}

// In one direction, the casters hide one span of elevations, which grows with each step outwards.
float hiddenTowards(vec2 direction, float level, float noise) {
    const int steps = 14;
    vec2 span = vec2(1.0, 0.0);
    float hidden = 0.0;
    for (int i = 0; i < steps; ++i) {
        vec3 shares = (float(i) + vec3(0.0, noise, 1.0)) / float(steps);
        vec3 aside = shares * shares * reach;
        vec2 uv = vUv + direction * aside.y;
        float top = textureLod(highest, uv, 0.0).r, bottom = textureLod(lowest, uv, 0.0).r;
        if (top <= level) continue;
        vec2 column = vec2(shareBelow((bottom - level) * depthRange, aside.z), shareBelow((top - level) * depthRange, aside.x));
        float before = max(span.y - span.x, 0.0);
        span = vec2(min(span.x, column.x), max(span.y, column.y));
        hidden += (span.y - span.x - before) * (1.0 - smoothstep(0.5 * reach, reach, aside.y));
    }
    return hidden;
}

void main() {
    const int directions = 4;
    float level = textureLod(ground, vUv, 0.0).r;
    // Each texel of a block of four by four takes other directions and steps, which the blur then averages.
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float hidden = 0.0;
    for (int i = 0; i < (level > 0.0 ? directions : 0); ++i) {
        float angle = 2.0 * pi * (float(i) + float(cell.x * 4 + cell.y) / 16.0) / float(directions);
        float noise = fract(float(cell.x * 4 + cell.y + 16 * i) * 0.618034);
        hidden += hiddenTowards(vec2(cos(angle), sin(angle)), level, noise) / float(directions);
    }
    vec2 inside = 1.0 - smoothstep(0.42, 0.485, abs(vUv - 0.5));
    fragmentColor = vec4(hidden * inside.x * inside.y);
}
