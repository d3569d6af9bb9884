// Which surface a pixel follows from frame to frame.
#include "sheaf/screen/prepass.glsl"

// From the camera's axes to clip space in the view's last frame.
uniform mat4 toLastFrame;
uniform highp usampler2D lastTracks;

// The depth of the background.
const float farAway = 1e12;

struct Track {
    vec2 ownMotion; // In pixels, without what the camera's motion adds.
    float depth;
    // 1 for a surface that is thinner than a pixel. It falls to 0 over the frames whose samples miss it.
    float thinness;
};

ivec2 inPicture(ivec2 pixel) { return clamp(pixel, ivec2(0), ivec2(frame.size) - 1); }

uvec4 packTrack(Track track) { return floatBitsToUint(vec4(track.ownMotion, track.depth, track.thinness)); }

Track lastTrackAt(vec2 place) {
#ifdef HAS_LAST_TRACKS
    vec4 values = uintBitsToFloat(texelFetch(lastTracks, inPicture(ivec2(floor(place))), 0));
    return Track(values.xy, values.z, values.w);
#else
    return Track(vec2(0.0), farAway, 0.0);
#endif
}

// How far the camera has moved a point across the picture, and the depth that the point had before.
vec3 cameraMotion(vec2 place, float depth) {
    if (depth >= farAway && frame.perspective == 0.0) return vec3(0.0, 0.0, depth);
    vec4 before = toLastFrame * vec4(viewPosition(place / frame.size, depth), 1.0);
    // What was behind the camera comes from outside the picture.
    if (before.w <= 0.0) return vec3(2.0 * frame.size, depth);
    return vec3(place - (before.xy / before.w * 0.5 + 0.5) * frame.size, frame.perspective > 0.0 ? before.w : depth);
}

vec2 motionOf(Track track, vec2 place) { return track.ownMotion + cameraMotion(place, track.depth).xy; }

// The pixel with the nearest surface, of the nine around `pixel`.
ivec2 nearestAround(sampler2D depths, ivec2 pixel) {
    ivec2 nearest = pixel;
    float greatest = texelFetch(depths, pixel, 0).r;
    for (int i = 0; i < 9; ++i) {
        ivec2 beside = inPicture(pixel + ivec2(i % 3, i / 3) - 1);
        float stored = texelFetch(depths, beside, 0).r;
        if (stored > greatest) nearest = beside;
        greatest = max(greatest, stored);
    }
    return nearest;
}

float solidDepthAt(ivec2 pixel) { return isSolidAt(inPicture(pixel)) ? depthAt(inPicture(pixel)) : farAway; }

// Whether the surface ends on both sides of the pixel.
bool isThinAt(ivec2 pixel, float depth) {
    float across = min(solidDepthAt(pixel - ivec2(1, 0)), solidDepthAt(pixel + ivec2(1, 0)));
    float upright = min(solidDepthAt(pixel - ivec2(0, 1)), solidDepthAt(pixel + ivec2(0, 1)));
    return max(across, upright) > 1.01 * depth;
}

// The nearest solid surface in or beside a pixel, so that a smooth edge moves with its object.
Track seenTrack(ivec2 pixel) {
    ivec2 nearest = nearestAround(prepassDepth, pixel);
    if (!isSolidAt(nearest)) return Track(vec2(0.0), farAway, 0.0);
    float thinness = float(isThinAt(nearest, depthAt(nearest)));
    // Within one surface, the pixel's own motion is more exact.
    bool movesAlike = distance(motionAt(pixel), motionAt(nearest)) < 0.1 * length(motionAt(nearest));
    if (movesAlike && isSolidAt(pixel)) nearest = pixel;
    float depth = depthAt(nearest);
    return Track(motionAt(nearest) - cameraMotion(vec2(nearest) + 0.5, depth).xy, depth, thinness);
}

// A thin surface that was near here and is in front of `seen`, though this frame's samples have missed it. Else `seen`.
Track withMissedSurface(Track seen, vec2 place) {
    const vec2 offsets[5] = vec2[](vec2(0.0), vec2(-2.0, 0.0), vec2(2.0, 0.0), vec2(0.0, -2.0), vec2(0.0, 2.0));
    Track nearby = seen;
    for (int i = 0; i < 5; ++i) {
        Track other = lastTrackAt(place + offsets[i]);
        if (other.thinness > 0.0 && other.depth < 0.99 * nearby.depth) nearby = other;
    }
    if (nearby.depth == seen.depth) return seen;

    vec2 motion = motionOf(nearby, place);
    Track missed = lastTrackAt(place - motion);
    // Tracks move by whole pixels, so they end before they have strayed far from their surface.
    missed.thinness -= 1.0 / 20.0 + 0.5 * distance(motion, round(motion));
    if (missed.thinness > 0.0 && missed.depth < 0.99 * seen.depth) return missed;
    return seen;
}
