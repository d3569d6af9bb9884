// Works out from a glyph's curves how much of a pixel it covers, so that it is sharp at any size.
//
// GlyphTable has the curves in groups. A group is its box and then two entries for each curve: the ends, and the
// control point with the number of curves that follow in the group. No curve turns back in X or in Y.
#include "sheaf/overlay/coverage.glsl"
#include "sheaf/table.glsl"

uniform sampler2D glyphTable;
const int entriesInAGroup = 9;

// The parameters at which a curve reaches two values of X and then two of Y, held to its ends.
vec4 crossings(vec2 from, vec2 control, vec2 to, vec4 values) {
    vec4 a = (from - 2.0 * control + to).xxyy, b = (control - from).xxyy, c = from.xxyy - values;
    return min(abs(c) / max(abs(b) + sqrt(max(b * b - a * c, 0.0)), 1e-12), 1.0);
}

// The part of the square from 0 to 1 that lies to the left of a curve, negative if that goes down. Around an outline,
// these add up to the part that is inside.
float areaToTheLeft(vec2 from, vec2 control, vec2 to) {
    vec2 first = clamp(from, 0.0, 1.0), last = clamp(to, 0.0, 1.0);
    vec4 t = crossings(from, control, to, vec4(first.x, last.x, first.y, last.y));
    // Held to the square, the curve runs along its edge, crosses it between these two points, and does so again.
    vec2 inside = min(max(t.xy, t.z), t.w);
    vec2 enters = clamp(mix(mix(from, control, inside.x), mix(control, to, inside.x), inside.x), 0.0, 1.0);
    vec2 leaves = clamp(mix(mix(from, control, inside.y), mix(control, to, inside.y), inside.y), 0.0, 1.0);
    return first.x * (enters.y - first.y) + 0.5 * (enters.x + leaves.x) * (leaves.y - enters.y) +
           last.x * (last.y - leaves.y);
}

// The nearest point of a curve to the origin, by Newton's method from the nearest of its chord.
vec2 nearestOnCurve(vec2 from, vec2 control, vec2 to) {
    vec2 chord = to - from, start = 2.0 * (control - from), bend = chord - start;
    float t = clamp(-dot(from, chord) / max(dot(chord, chord), 1e-12), 0.0, 1.0);
    for (int i = 0; i < 3; ++i) {
        vec2 point = from + t * (start + t * bend), tangent = start + 2.0 * t * bend;
        float speed = dot(tangent, tangent);
        t = clamp(t - dot(point, tangent) / max(speed + 2.0 * dot(point, bend), 0.25 * speed + 1e-12), 0.0, 1.0);
    }
    return from + t * (start + t * bend);
}

float outlineCoverage(vec2 place, int first, int end) {
    vec2 pixel = pixelSize(), low = place - 0.5 * pixel, high = place + 0.5 * pixel, scale = 1.0 / pixel;
    float area = 0.0;
    for (int group = first; group < end; group += entriesInAGroup) {
        vec4 box = tableEntry(glyphTable, group);
        bool goesOn = box.z > low.x && box.w > low.y && box.y < high.y;
        for (int entry = group + 1; goesOn; entry += 2) {
            vec4 ends = tableEntry(glyphTable, entry), rest = tableEntry(glyphTable, entry + 1);
            area += areaToTheLeft((ends.xy - low) * scale, (rest.xy - low) * scale, (ends.zw - low) * scale);
            goesOn = rest.z > 0.0;
        }
    }
    return min(abs(area), 1.0);
}

// Adds a round pen that follows the curves to what is `covered`. On a slant a pixel is long, so the nearest curve need
// not be the one that covers it most.
float penCoverage(vec2 place, int first, int end, float radius, float covered) {
    vec2 reach = radius + 0.5 * pixelSize();
    for (int group = first; group < end && covered < 1.0; group += entriesInAGroup) {
        vec4 box = tableEntry(glyphTable, group);
        bool goesOn = all(lessThan(abs(clamp(place, box.xy, box.zw) - place), reach));
        for (int entry = group + 1; goesOn; entry += 2) {
            vec4 ends = tableEntry(glyphTable, entry), rest = tableEntry(glyphTable, entry + 1);
            vec2 nearest = nearestOnCurve(ends.xy - place, rest.xy - place, ends.zw - place);
            if (all(lessThan(abs(nearest), reach)))
                covered = max(covered, bandCoverage(length(nearest), radius, pixelAlong(nearest)));
            goesOn = rest.z > 0.0;
        }
    }
    return covered;
}

// `glyph` has the first entry and the end, 1 if the curves are filled, and the radius of a pen along them.
float glyphCoverage(vec2 place, vec4 glyph) {
    float covered = 0.0;
    if (glyph.z > 0.0) covered = outlineCoverage(place, int(glyph.x), int(glyph.y));
    if (glyph.w > 0.0) covered = penCoverage(place, int(glyph.x), int(glyph.y), glyph.w, covered);
    return covered;
}
