// Paints a ScreenQuad, whose header says what `vFirst` and `vSecond` hold for each kind.
#define FRAGMENT_STAGE
#include "sheaf/frame.glsl"
#include "sheaf/overlay/glyph.glsl"
#include "sheaf/overlay/quad.glsl"

#ifdef IN_WORLD
#include "sheaf/overlay/in_world.glsl"
#endif

layout(location = 0) out vec4 fragmentColor;

vec4 paintShape() {
    vec2 halfSize = 0.5 * (vBox.zw - vBox.xy), place = vPlace.xy - vBox.xy - halfSize;
    float cornerRadius = vFirst.x, stroke = vFirst.y;
    float covered = rectangleCoverage(place, halfSize, cornerRadius);
    if (stroke > 0.0) covered -= rectangleCoverage(place, max(halfSize - stroke, 0.0), cornerRadius - stroke);
    return mix(vColor, vSecond, clamp(dot(place, vFirst.zw) + 0.5, 0.0, 1.0)) * max(covered, 0.0);
}

// Blending mixes light, which makes small dark text look pale, so its edges get more weight.
vec4 paintGlyph() {
    float covered = glyphCoverage(vPlace.xy, vFirst);
    float darkness = 1.0 - sqrt(min(largest(vColor.rgb) / vColor.a, 1.0));
    return vColor * (covered + darkness * covered * (1.0 - covered));
}

float distanceToSegment(vec2 from, vec2 to) {
    vec2 along = to - from;
    float t = dot(gl_FragCoord.xy - from, along) / max(dot(along, along), 1e-12);
    return distance(gl_FragCoord.xy, t >= 1.0 ? to : from + max(t, 0.0) * along);
}

// Around a joint, only the nearer segment paints, or a translucent line would be darker there.
vec4 paintLine() {
    float away = distanceToSegment(vFirst.xy, vFirst.zw);
    if (vSecond.xy != vFirst.xy && distanceToSegment(vSecond.xy, vFirst.xy) < away) return vec4(0.0);
    if (vSecond.zw != vFirst.zw && distanceToSegment(vFirst.zw, vSecond.zw) <= away) return vec4(0.0);
    return vColor * bandCoverage(away, vBox.w, 1.0);
}

#ifndef LABELS
#include "sheaf/overlay/sprite.glsl"

vec4 paintSprite() {
    vec2 size = vBox.zw - vBox.xy, scale = (vFirst.zw - vFirst.xy) / size;
    Sprite sprite = Sprite(min(vFirst.xy, vFirst.zw), max(vFirst.xy, vFirst.zw), int(vSecond.y), vKindAndFlags.y);
    vec4 color = spriteColor(sprite, vFirst.xy + (vPlace.xy - vBox.xy) * scale, abs(scale));
    return vColor * color * rectangleCoverage(vPlace.xy, 0.5 * size, vSecond.x);
}
#endif

vec4 paint() {
    uint kind = vKindAndFlags.x;
#ifndef LABELS
    if (kind == spriteKind) return paintSprite();
#endif
    if (kind == glyphKind) return paintGlyph();
    if (kind == lineKind) return paintLine();
    return paintShape();
}

void main() {
    pixelSteps = mat2(dFdx(vPlace.xy), dFdy(vPlace.xy));
    vec2 depthSteps = vec2(dFdx(vPlace.z), dFdy(vPlace.z));
    fragmentColor = paint();
#ifdef IN_WORLD
    if (vHiding == hiddenByPixel && fragmentColor.a > 0.0)
        fragmentColor = seenInWorld(fragmentColor, vPlace.z, depthSteps);
#endif
}
