// Ambient occlusion from the depth buffer: how much of the hemisphere over each point is hidden by what is near it.
uniform float radius; // In metres, or if negative, as a share of the picture's height.
uniform float strength;

vec3 positionAt(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), ivec2(frame.size) - 1);
    return viewPosition((vec2(pixel) + 0.5) / frame.size, linearDepth(texelFetch(source, pixel, 0).r));
}

// The smaller of the steps to the two neighbours, since the other may cross a silhouette.
vec3 surfaceStep(vec3 center, ivec2 pixel, ivec2 direction) {
    vec3 forth = positionAt(pixel + direction) - center, back = center - positionAt(pixel - direction);
    return safeNormalize((abs(forth.z) < abs(back.z) && forth != vec3(0.0)) || back == vec3(0.0) ? forth : back);
}

void main() {
    const int taps = 12;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 center = positionAt(pixel);
    vec3 normal = safeNormalize(cross(surfaceStep(center, pixel, ivec2(1, 0)), surfaceStep(center, pixel, ivec2(0, 1))));
    float pictureHeight = frame.window.w * mix(1.0, -center.z, frame.perspective);
    float reach = radius < 0.0 ? -radius * pictureHeight : min(radius, 0.25 * pictureHeight);

    // Sixteen turns of the spiral in each block of four by four pixels, which the blur then averages.
    float turn = float(((pixel.x & 3) * 4 + (pixel.y & 3)) * 7 & 15) / 16.0, hidden = 0.0;
    for (int i = 0; i < taps; ++i) {
        float angle = float(i) * 2.39996 + turn * 2.0 * pi;
        float pixels = (float(i) + 0.5 + turn) / float(taps) * reach / pictureHeight * frame.size.y;
        vec3 toSample = positionAt(pixel + ivec2(round(vec2(cos(angle), sin(angle)) * max(pixels, 1.0)))) - center;
        float closeness = clamp(2.0 - dot(toSample, toSample) / (reach * reach), 0.0, 1.0);
        hidden += max(dot(safeNormalize(toSample), normal) - 0.1, 0.0) * closeness;
    }
    fragmentColor = vec4(pow(clamp(1.0 - 2.0 * hidden / float(taps), 1e-3, 1.0), strength));
}
