// Adds one step's samples to the light that each surface has gathered before.
#include "sheaf/tracing/summary.glsl"

uniform usampler2D sampledLight, sampledFacts, earlierLight, earlierSummary;
uniform mat4 toEarlierPlace; // From an offset from the eye to pixels times w, the depth, and w.
uniform vec3 earlierEye;     // As such an offset.
uniform float longestMemory; // In steps. 0 forgets all.
uniform bool isFinished;     // Then only pixels that have nothing take samples.

layout(location = 0) out uvec4 gatheredLight;
layout(location = 1) out uvec4 gatheredSummary;

// A weighted sum for one lobe.
struct Gathered {
    vec4 light;
    vec3 facts; // The spread, the steps and the reflected depths.
    float weight;
};

const Gathered nothing = Gathered(vec4(0.0), vec3(0.0), 0.0);

Gathered added(Gathered sum, vec4 light, vec3 facts, float weight) {
    return Gathered(sum.light + light * weight, sum.facts + facts * weight, sum.weight + weight);
}

Gathered meanOf(Gathered sum) {
    float scale = 1.0 / max(sum.weight, 1e-20);
    return Gathered(sum.light * scale, sum.facts * scale, sum.weight);
}

vec3 earlierPlaceOf(vec3 offset) {
    vec4 place = toEarlierPlace * vec4(offset, 1.0);
    // Rounding keeps a view at rest from blurring.
    return place.w > 0.0 ? vec3(round(place.xy / place.w * 32.0) / 32.0, place.z) : vec3(-9.0);
}

Gathered body, reflection;
// Whether the scene or the view has changed, and the range of the reflections that this step has found nearby.
bool isChanging;
vec4 leastReflection, mostReflection;

void addEarlier(ivec2 pixel, SeenSurface seen, vec2 depthAndTolerance, vec2 weights) {
    if (any(lessThan(pixel, ivec2(0))) || any(greaterThanEqual(pixel, tracing.size))) return;
    Summary earlier = unpackSummary(texelFetch(earlierSummary, pixel, 0));
    if (earlier.depth <= 0.0 || abs(earlier.depth - depthAndTolerance.x) > depthAndTolerance.y) return;
    if (dot(earlier.look.xyz, seen.normal) < 0.85 - min(seen.curvature, 0.3)) return;
    TracedLight light = unpackLight(texelFetch(earlierLight, pixel, 0));
    body = added(body, light.body, vec3(earlier.spread.x, earlier.steps.x, 0.0), weights.x);
    if (abs(earlier.look.w - seen.roughness) < 0.25)
        reflection = added(reflection, light.reflection, vec3(earlier.spread.y, earlier.steps.y, earlier.reflectedDepths), weights.y);
}

// Between the four pixels around a place, for the lobes that `lobes` has a 1 for.
void addEarlierAround(vec2 place, SeenSurface seen, vec2 depthAndTolerance, vec2 lobes) {
    vec2 corner = floor(place - 0.5), along = place - 0.5 - corner;
    int taps = along == vec2(0.0) ? 1 : 4;
    for (int i = 0; i < taps; ++i) {
        ivec2 side = ivec2(i & 1, i >> 1);
        vec2 weights = mix(1.0 - along, along, vec2(side));
        addEarlier(ivec2(corner) + side, seen, depthAndTolerance, lobes * weights.x * weights.y);
    }
}

// Fills `body` and `reflection`.
void recall(SeenSurface seen, vec3 offset, float reflectedDepths) {
    body = reflection = nothing;
    isChanging = longestMemory < 16.0;
    if (longestMemory <= 0.0) return;
    vec3 toEye = towardsEye(offset), place = earlierPlaceOf(offset + seen.move);
    float width = pixelWidthAt(seen.depth), slant = 1.0 / max(dot(seen.flatNormal, toEye), 0.02);

    // A reflection seems to lie behind its mirror, and the less far the more that is curved or rough.
    float behind = reflectedDepths * seen.depth;
    behind *= (1.0 - smoothstep(0.2, 0.5, seen.roughness)) / (1.0 + 2.0 * behind * seen.curvature / width);
    vec2 mirrored = earlierPlaceOf(offset - toEye * behind).xy + place.xy - earlierPlaceOf(offset).xy;
    float parallax = distance(mirrored, place.xy);
    bool isApart = parallax > 0.1;

    addEarlierAround(place.xy, seen, vec2(place.z, 2.5 * width * slant), vec2(1.0, isApart ? 0.0 : 1.0));
    if (isApart) addEarlierAround(mirrored, seen, vec2(place.z, (2.5 + parallax) * width * slant), vec2(0.0, 1.0));
    // At an edge, jitter shows another surface in each step. A neighbour knows of this one.
    vec2 lacks = vec2(lessThan(vec2(body.weight, reflection.weight), vec2(0.05)));
    for (int i = 0; i < (lacks == vec2(0.0) ? 0 : 9); ++i)
        addEarlier(ivec2(place.xy) + ivec2(i % 3, i / 3) - 1, seen, vec2(place.z, 3.5 * width * slant), lacks);
    body = meanOf(body);
    reflection = meanOf(reflection);

    // What a surface reflects, or shows through itself, stays true while the view turns by less than its blur.
    float turn = tracing.eye.w * distance(toEye, safeNormalize(earlierEye - offset - seen.move));
    float lasting = (square(seen.roughness) + 8.0 * width / seen.depth) / max(turn, 1e-9);
    body.facts.y = min(body.facts.y, largest(seen.transmitted) > 0.0 ? min(lasting, longestMemory) : longestMemory);
    reflection.facts.y = min(reflection.facts.y, min(lasting + 4.0, longestMemory));
    if (distance(place.xy, gl_FragCoord.xy) > 0.1) isChanging = true;
}

// This step's light for the pixel, with the spread among the samples around it. Its weight is at most 1.
void gatherSamples(ivec2 pixel, SeenSurface seen, vec3 offset, bool needsSpread, out Gathered ofBody, out Gathered ofReflection) {
    ivec2 last = textureSize(sampledLight, 0) - 1;
    ivec2 nearest = clamp((pixel - tracing.turn + tracing.stride / 2) / tracing.stride, ivec2(0), last);
    TracedLight central = unpackLight(texelFetch(sampledLight, nearest, 0));
    float width = pixelWidthAt(seen.depth), stride = float(tracing.stride);
    // A sharp reflection is taken from the pixel itself, when its turn comes.
    vec2 reach = tracing.stride == 1 ? vec2(0.1) : vec2(0.55 * stride, mix(0.4, 0.55 * stride, min(seen.roughness * 3.0, 1.0)));
    if (largest(seen.transmitted) > 0.0) reach.x = reach.y;

    ofBody = ofReflection = nothing;
    vec3 differences = vec3(0.0);
    leastReflection = mostReflection = central.reflection;
    int taps = tracing.stride > 1 || needsSpread ? 9 : 1;
    for (int i = 0; i < taps; ++i) {
        ivec2 texel = clamp(nearest + ivec2((i + 1) % 3, (i / 3 + 1) % 3) - 1, ivec2(0), last);
        uvec4 facts = texelFetch(sampledFacts, texel, 0);
        if (facts.x == 0u) continue;
        vec2 place = vec2(tracedPixel(texel)), apart = place - vec2(pixel);
        vec3 between = offsetFromEye(place + 0.5, uintBitsToFloat(facts.x)) - offset;
        float likeness = inPlane(between, seen.flatNormal, width * stride) * smoothstep(0.6, 0.95, dot(unpackLook(facts.y).xyz, seen.normal));
        vec2 weights = (likeness + 1e-3) * (exp2(-dot(apart, apart) / (reach * reach)) + 1e-4);

        TracedLight light = unpackLight(texelFetch(sampledLight, texel, 0));
        ofBody = added(ofBody, light.body, vec3(0.0), weights.x);
        ofReflection = added(ofReflection, light.reflection, vec3(0.0, 0.0, uintBitsToFloat(facts.z)), weights.y);
        leastReflection = min(leastReflection, light.reflection);
        mostReflection = max(mostReflection, light.reflection);
        vec2 difference = differenceOf(light, central);
        differences += vec3(difference * difference, 1.0) * likeness;
    }
    ofBody = meanOf(ofBody);
    ofReflection = meanOf(ofReflection);
    vec2 spread = sqrt(differences.xy / max(differences.z, 1.0));
    ofBody.facts.x = spread.x;
    ofReflection.facts.x = spread.y;
}

// `difference` is that between the two lights.
Gathered blended(Gathered earlier, Gathered now, float difference) {
    float steps = earlier.weight > 0.0 ? earlier.facts.y : 0.0;
    float weight = isFinished && steps >= 16.0 ? 0.0 : min(now.weight, 1.0);
    if (steps + weight <= 0.0) return Gathered(vec4(0.0, 0.0, 0.0, 1.0), vec3(0.0), 0.0);
    float share = weight / (steps + weight);
    float variance = (1.0 - share) * (square(earlier.facts.x) + share * square(difference));
    // A few steps tell little of the noise, so the neighbours do.
    if (steps < 2.5) variance = max(variance, square(now.facts.x));
    return Gathered(mix(earlier.light, now.light, share),
                    vec3(sqrt(variance), max(steps + weight, 0.25), mix(earlier.facts.z, now.facts.z, share)), 1.0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    SurfaceTexels texels = surfaceTexelsAt(pixel);
    SeenSurface seen = unpackSurface(texels);
    gatheredLight = packLight(TracedLight(vec4(0.0, 0.0, 0.0, 1.0), vec4(0.0, 0.0, 0.0, 1.0)));
    gatheredSummary = uvec4(0u);
    if (!seen.isLit) return;

    vec3 offset = offsetFromEye(gl_FragCoord.xy, seen.depth);
    ivec2 texel = min(pixel / tracing.stride, textureSize(sampledFacts, 0) - 1);
    recall(seen, offset, uintBitsToFloat(texelFetch(sampledFacts, texel, 0).z));

    Gathered newBody, newReflection;
    float sharpness = isChanging ? 1.0 - smoothstep(0.15, 0.35, seen.roughness) : 0.0;
    gatherSamples(pixel, seen, offset, min(body.facts.y, reflection.facts.y) < 2.5 || sharpness > 0.0, newBody, newReflection);
    // Nothing tells how a reflected thing has moved, so a sharp reflection may keep only what the samples bear out.
    reflection.light = mix(reflection.light, clamp(reflection.light, leastReflection, mostReflection), sharpness);
    vec2 difference = differenceOf(TracedLight(body.light, reflection.light), TracedLight(newBody.light, newReflection.light));
    body = blended(body, newBody, difference.x);
    reflection.facts.y = mix(reflection.facts.y, min(reflection.facts.y, 4.0 / float(tracing.stride)), sharpness * sharpness);
    reflection = blended(reflection, newReflection, difference.y);

    gatheredLight = packLight(TracedLight(body.light, reflection.light));
    gatheredSummary = packSummary(Summary(seen.depth, vec4(0.0), vec2(body.facts.x, reflection.facts.x),
                                          vec2(body.facts.y, reflection.facts.y), reflection.facts.z),
                                  texels.place.y);
}
