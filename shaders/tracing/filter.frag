// One round of the filter that takes the grain out of gathered light. Each round reaches twice as far as the last, and
// mixes pixels only where they show one surface and differ by no more than their noise explains.
#include "sheaf/tracing/summary.glsl"

uniform usampler2D noisyLight, summaries;
uniform float reach;     // In pixels.
uniform float tolerance; // The difference that is allowed, over the noise.
uniform float leastBlur; // The radius in pixels over which even a mirror may be smoothed.

layout(location = 0) out uvec4 filteredLight;
layout(location = 1) out uvec4 filteredSummary; // With the noise that is left.

vec2 varianceOf(Summary summary) { return summary.spread * summary.spread / max(summary.steps, 0.25); }

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    filteredLight = texelFetch(noisyLight, pixel, 0);
    filteredSummary = texelFetch(summaries, pixel, 0);
    Summary own = unpackSummary(filteredSummary);
    if (own.depth <= 0.0) return;

    TracedLight light = unpackLight(filteredLight), sum = light;
    vec2 total = vec2(1.0), squaredWeights = total, ownVariance = varianceOf(own), variances = ownVariance;
    vec3 flatNormal = unpackDirection(texelFetch(seenLobes, pixel, 0).y);
    vec3 offset = offsetFromEye(gl_FragCoord.xy, own.depth);
    float planeTolerance = pixelWidthAt(own.depth) * (0.5 + 0.25 * reach);
    // A sharp reflection changes faster with the normal than the body's light does.
    vec2 normalSharpness = vec2(12.0, mix(60.0, 12.0, min(own.look.w * 2.0, 1.0)));
    // A reflection is blurred by the width of its lobe where that meets something.
    float lobeWidth = square(own.look.w) * own.reflectedDepths / (1.0 + own.reflectedDepths) * own.depth;
    float tooFar = own.look.w > 0.35 ? 0.0 : square(reach / (leastBlur + lobeWidth / pixelWidthAt(own.depth)));

    for (int i = 0; i < 8; ++i) {
        int cell = i < 4 ? i : i + 1;
        ivec2 side = ivec2(cell % 3, cell / 3) - 1;
        ivec2 wanted = pixel + side * int(reach), other = clamp(wanted, ivec2(0), tracing.size - 1);
        Summary theirs = unpackSummary(texelFetch(summaries, other, 0));
        TracedLight theirLight = unpackLight(texelFetch(noisyLight, other, 0));

        vec3 turn = theirs.look.xyz - own.look.xyz;
        vec2 noise = tolerance * sqrt(ownVariance + varianceOf(theirs)) + 1e-7;
        vec2 excess = differenceOf(light, theirLight) / noise;
        vec2 unlikeness = excess * excess + normalSharpness * dot(turn, turn);
        unlikeness.y += 12.0 * abs(theirs.look.w - own.look.w) + tooFar;
        vec2 weights = exp2(-unlikeness) * (side.x * side.y == 0 ? 0.7 : 0.5);
        weights *= theirs.depth > 0.0 && other == wanted ? inPlane(offsetFromEye(vec2(other) + 0.5, theirs.depth) - offset, flatNormal, planeTolerance) : 0.0;

        sum.body += theirLight.body * weights.x;
        sum.reflection += theirLight.reflection * weights.y;
        total += weights;
        squaredWeights += weights * weights;
        variances += varianceOf(theirs) * weights;
    }
    filteredLight = packLight(TracedLight(sum.body / total.x, sum.reflection / total.y));
    // From the second round on, neighbours share some of their noise, so it falls less than their number would say.
    vec2 variance = variances / total * max(squaredWeights / (total * total), 0.3);
    // A lone spark must stay as doubtful as it is bright, or the next round would take it for detail.
    variance = max(variance, 1.5 * ownVariance / (total * total));
    own.spread = sqrt(variance * max(own.steps, 0.25));
    filteredSummary = packSummary(own, filteredSummary.y);
}
