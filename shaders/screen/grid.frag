// The lines of the grid where a pixel's ray meets its plane. Places on the plane are in metres from an anchor, as
// GridPlane in grid_pass.cpp has them.
#include "sheaf/fog.glsl"
#include "sheaf/grid_plane.glsl"

uniform sampler2D depthTexture;
uniform mat3 fromPicture;
uniform vec2 anchor;
uniform vec3 viewer;
uniform float fadeDistance;
uniform float finestSpacing; // Of level 0. Each level's is ten times that of the one before.
uniform vec2 shifts[LEVELS];
uniform float leastGap;  // Between lines that do not fade, in metres: in perspective, one metre away.
uniform float lineWidth; // In pixels.
uniform vec4 color, firstAxisColor, secondAxisColor;

const float faintShare = 0.4;

// How much of a pixel a line covers whose middle is this many pixels away.
vec2 coverage(vec2 pixels, float width) { return clamp(0.5 + width / 2.0 - pixels, 0.0, min(width, 1.0)); }

// The coverage of the lines of one level. `footprint` is the metres that a pixel spans across those of each direction.
float linesOf(int level, vec2 place, vec2 footprint) {
    float spacing = finestSpacing * pow(10.0, float(level));
    vec2 gap = spacing / footprint;
    vec2 pixels = abs(fract(place / spacing + shifts[level] + 0.5) - 0.5) * gap;
    // Seen at a slant, lines close up. They go before they can beat against the pixels.
    vec2 lines = coverage(pixels, lineWidth) * smoothstep(2.0, 7.0, gap / max(lineWidth, 1.0));
    return max(lines.x, lines.y);
}

// Three levels show at once. As the finest fades away, the next turns from strong to faint.
float allLines(vec2 place, vec2 footprint, float gap) {
    float exact = clamp(log2(gap / finestSpacing) / log2(10.0), 0.0, float(LEVELS - 2) - 0.001);
    int level = int(exact);
    float progress = fract(exact);
    float finest = linesOf(level, place, footprint) * faintShare * square(1.0 - progress * progress);
    float middle = linesOf(level + 1, place, footprint) * mix(1.0, faintShare, progress);
    return max(max(finest, middle), linesOf(level + 2, place, footprint));
}

vec4 over(vec4 behind, vec4 straight, float covered) {
    return mix(behind, vec4(straight.rgb, 1.0), straight.a * covered);
}

float fadeAt(float away) {
    if (fadeDistance > 0.0) return 1.0 - smoothstep(0.3, 1.0, away / fadeDistance);
    return mix(1.0, smoothstep(0.008, 0.13, viewer.z / max(away, 1e-20)), frame.perspective);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 meeting = fromPicture * vec3(vUv, 1.0);
    float stored = texelFetch(depthTexture, pixel, 0).r;
    if (meeting.z <= 0.0 || (stored > 0.0 && hidesGrid(frame.orientation * viewPosition(vUv, linearDepth(stored)))))
        discard;

    vec2 place = meeting.xy / meeting.z;
    vec2 perColumn = (fromPicture[0].xy - place * fromPicture[0].z) / (meeting.z * frame.size.x);
    vec2 perRow = (fromPicture[1].xy - place * fromPicture[1].z) / (meeting.z * frame.size.y);
    vec2 footprint = sqrt(perColumn * perColumn + perRow * perRow);
    float away = distance(vec3(place, 0.0), viewer);

    vec4 shown = over(vec4(0.0), color, allLines(place, footprint, leastGap * mix(1.0, away, frame.perspective)));
    vec2 axes = coverage(abs(place + anchor) / footprint, 2.0 * lineWidth);
    shown = over(over(shown, firstAxisColor, axes.y), secondAxisColor, axes.x);

    // The ray starts at a depth of 0, and comes this much nearer to the plane with each metre of depth.
    vec3 start = frame.orientation * viewPosition(vUv, 0.0), ahead = frame.orientation * viewPosition(vUv, 1.0) - start;
    float depth = dot(gridPlane, vec4(start, 1.0)) / max(-dot(gridPlane.xyz, ahead), 1e-9);
    fragmentColor = shown * fadeAt(away) * seenThroughFog(start + ahead * depth);
#ifdef COVER
    fragmentColor *= 1.0 - texelFetch(source, pixel, 0).r;
#endif
}
