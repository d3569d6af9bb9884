// Ambient occlusion from the depth buffer: how much of the hemisphere over each point is hidden by what is near it.
//
// The hemisphere is cut into slices through the direction to the eye, and each slice into 32 sectors that bring equal
// light. A sample hides the sectors from its front to a guess at its back, so light still passes behind a table's leg.
uniform float radius; // In metres, or if negative, as a share of the picture's height.

vec3 positionAt(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), ivec2(frame.size) - 1);
    return viewPosition((vec2(pixel) + 0.5) / frame.size, linearDepth(texelFetch(source, pixel, 0).r));
}

#ifdef HAS_OVERVIEW
uniform sampler2D overviewDepth;
uniform float reachInTile;

// What is that many pixels away may lie outside the tile. Every tile then takes it from the overview, so they agree.
vec3 sampleAt(vec2 pixel, float away) {
    if (away <= reachInTile) return positionAt(ivec2(pixel));
    vec2 size = vec2(textureSize(overviewDepth, 0));
    vec2 texel = clamp(floor(uvInWhole(pixel / frame.size) * size), vec2(0.0), size - 1.0);
    return viewPosition(uvInTile((texel + 0.5) / size), linearDepth(texelFetch(overviewDepth, ivec2(texel), 0).r));
}
#else
vec3 sampleAt(vec2 pixel, float away) { return positionAt(ivec2(pixel)); }
#endif

// The smaller of the steps to the two neighbours, since the other may cross a silhouette.
vec3 surfaceStep(vec3 center, ivec2 pixel, ivec2 direction) {
    vec3 forth = positionAt(pixel + direction) - center, back = center - positionAt(pixel - direction);
    return safeNormalize((abs(forth.z) < abs(back.z) && forth != vec3(0.0)) || back == vec3(0.0) ? forth : back);
}

// Within 0.01.
vec2 roughAcos(vec2 cosine) {
    vec2 angle = (0.5 * pi - 0.16 * abs(cosine)) * sqrt(max(1.0 - abs(cosine), 0.0));
    return mix(angle, pi - angle, step(cosine, vec2(0.0)));
}

// The light that arrives in a slice between the eye and two angles from it, given by their cosines, on one side.
// `normal` is towards that side and towards the eye.
vec2 lightUpTo(vec2 cosine, vec2 normal) {
    vec2 sineSquared = max(1.0 - cosine * cosine, 0.0);
    return 0.5 * (normal.y * sineSquared + normal.x * (roughAcos(cosine) - cosine * sqrt(sineSquared)));
}

uint sectorsBelow(float share) { return share >= 1.0 ? 0xFFFFFFFFu : (1u << uint(max(share, 0.0) * 32.0)) - 1u; }

float shareOfSectors(uint bits) {
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    return float(((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u >> 24) / 32.0;
}

struct Place {
    vec3 position, normal, toEye;
    float reach;          // In metres.
    float metersPerPixel;
};

// The light that is hidden in the half of a slice that runs from the eye towards `direction` in the picture: by
// what is near, and by everything.
vec2 hiddenTowards(Place place, vec2 direction, float noise) {
    const int steps = 6;
    vec3 aside = normalize(vec3(direction, 0.0) - place.toEye * dot(direction, place.toEye.xy));
    vec2 normal = vec2(dot(place.normal, aside), max(dot(place.normal, place.toEye), 1e-3));
    float horizon = -normal.x / length(normal), whole = max(lightUpTo(vec2(horizon), normal).x, 1e-6);

    uint hidden = 0u, hiddenByNear = 0u;
    vec3 lastFront = vec3(0.0);
    float lastCosine = horizon;
    for (int i = 0; i < steps; ++i) {
        if (i == steps / 2) hiddenByNear = hidden;
        float pixels = 1.0 + square((float(i) + noise) / float(steps)) * place.reach / place.metersPerPixel;
        vec2 pixel = gl_FragCoord.xy + direction * pixels;
        vec3 front = sampleAt(pixel, pixels) - place.position;
        float range = length(front), across = pixels * place.metersPerPixel;
        bool rises = dot(front, place.normal) > 0.05 * range;

        // What is near in the picture but far in front hides little, or it would leave a halo.
        float thickness = across * mix(2.0, 0.5, (float(i) + noise) / float(steps));
        vec3 back = front - place.toEye * thickness;
        float cosine = rises ? dot(front, place.toEye) / range : horizon;
        vec2 cosines = vec2(cosine, dot(safeNormalize(back), place.toEye));
        // Two samples that lie close together are taken for one surface, with no gap.
        if (distance(front, lastFront) < 2.5 * across) cosines = vec2(max(cosines.x, lastCosine), min(cosines.y, lastCosine));
        lastFront = front;
        lastCosine = cosine;

        bool isInPicture = pixel == clamp(pixel, -frame.whole.xy, frame.whole.zw - frame.whole.xy);
        // The noise blurs the end of the reach.
        if (!rises || !isInPicture || range > place.reach * (1.5 - 0.7 * noise)) continue;
        vec2 shares = lightUpTo(max(cosines, horizon), normal) / whole + (noise * 0.999) / 32.0;
        hidden |= sectorsBelow(shares.y) & ~sectorsBelow(shares.x);
    }
    return vec2(shareOfSectors(hiddenByNear), shareOfSectors(hidden)) * whole;
}

void main() {
    const int directions = 4;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Place place;
    place.position = positionAt(pixel);
    place.normal = safeNormalize(cross(surfaceStep(place.position, pixel, ivec2(1, 0)), surfaceStep(place.position, pixel, ivec2(0, 1))));
    place.toEye = normalize(mix(vec3(0.0, 0.0, 1.0), -place.position, frame.perspective));
    float pictureHeight = wholeWindowHeight() * mix(1.0, -place.position.z, frame.perspective);
    place.reach = radius < 0.0 ? -radius * pictureHeight : min(radius, 0.6 * pictureHeight);
    place.metersPerPixel = pictureHeight / frame.whole.w;

    // Each pixel of a block of four by four takes other directions and steps, which the blur then averages.
    int cell = ((pixel.x & 3) * 4 + (pixel.y & 3)) * 7 & 15;
    vec2 hidden = vec2(0.0);
    for (int i = 0; i < (texelFetch(source, pixel, 0).r > 0.0 ? directions : 0); ++i) {
        float angle = 2.0 * pi * (float(i) + (float(cell) + 0.5) / 16.0) / float(directions);
        hidden += hiddenTowards(place, vec2(cos(angle), sin(angle)), fract(float(cell + 16 * i) * 0.618034));
    }
    // One pixel's estimate may reach 2, so half is stored.
    fragmentColor = vec4(hidden / float(directions), 0.0, 0.0);
}
