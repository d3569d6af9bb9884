// How much of a pixel an edge's line covers.
//
// A depth test of the pixel itself would let the faces beside an edge eat into its line. So the test is made at the
// nearest point of the edge, for the whole width.
#define VARYING in
#include "sheaf/edges/segment.glsl"
#ifdef FOG
#include "sheaf/fog.glsl"
#endif

uniform sampler2D edgeDepths;
uniform float depthError;
uniform float hiddenOpacity;

layout(location = 0) out vec4 coverage;

float storedAt(vec2 place) { return texelFetch(edgeDepths, ivec2(clamp(place, vec2(0.0), sheafView.size - 0.5)), 0).r; }

// The depth of the edge a share of the way along it on the screen.
float depthAlong(float share) {
    return frame.perspective != 0.0 ? 1.0 / mix(1.0 / vFacts.x, 1.0 / vFacts.y, share) : mix(vFacts.x, vFacts.y, share);
}

// `across` is a unit vector on the screen, and `slope` how many metres the edge recedes in a pixel.
bool isSeen(vec2 place, float depth, vec2 across, float slope) {
    // These samples surround the point, so on a plane or a ridge, at least one lies as deep as it does.
    vec2 rising = vec2(0.5 + depthError), falling = vec2(rising.x, -rising.y);
    float around = min(min(storedAt(place + rising), storedAt(place - rising)),
                       min(storedAt(place + falling), storedAt(place - falling)));
    float farthest = linearDepth(min(around, storedAt(place)));

    // In a valley they are all nearer, by less than the lower of its two banks rises.
    vec2 toBank = across * (2.5 + depthError);
    float lowerBank = linearDepth(min(storedAt(place + toBank), storedAt(place - toBank)));
    float pixel = frame.window.w / sheafView.size.y * mix(1.0, depth, frame.perspective);
    float valley = clamp(1.5 * (farthest - lowerBank), 0.0, 4.0 * (pixel + slope));

    float rounding = 4e-6 * mix(linearDepth(0.0), depth, frame.perspective);
    return depth <= farthest + valley + (0.1 + depthError / 2.0) * pixel + rounding;
}

void main() {
    vec2 along = vEnds.zw - vEnds.xy;
    float span = max(length(along), 1e-4);
    float share = clamp(dot(gl_FragCoord.xy - vEnds.xy, along) / (span * span), 0.0, 1.0);
    vec2 nearest = vEnds.xy + along * share;
    float covered = clamp(lineRadius() + 0.5 - distance(gl_FragCoord.xy, nearest), 0.0, 1.0) * vFacts.z;

    float depth = depthAlong(share);
    float pace = min(1.0 / span, 0.5), slope = abs(depthAlong(share < 0.5 ? share + pace : share - pace) - depth);
    covered *= isSeen(nearest, depth, vec2(-along.y, along.x) / span, slope) ? vFacts.w : hiddenOpacity;
#ifdef FOG
    covered *= seenThroughFog(frame.orientation * viewPosition(nearest / sheafView.size, depth));
#endif
    coverage = vec4(covered);
}
