// Places a corner of a ScreenQuad, with room around it for a smooth edge.
#pragma flat_from_any_vertex
#include "sheaf/frame.glsl"
#include "sheaf/overlay/quad.glsl"

layout(location = 0) in vec4 box;
layout(location = 1) in vec3 origin;
layout(location = 2) in vec3 across;
layout(location = 3) in vec3 up;
layout(location = 4) in uvec2 kindAndFlags;
layout(location = 5) in vec4 color;
layout(location = 6) in vec4 first;
layout(location = 7) in vec4 second;
layout(location = 8) in vec4 hiding;
uniform vec2 targetSize;

#ifdef LABELS
uniform sampler2D probeDepth;
uniform float nearPlane;

// A point on a slope or an edge has nearer surfaces beside it, so it is hidden only if they are all around.
bool isPointHidden() {
    if (hiding.x < hiddenByPoint) return false;
    float farthest = 1.0;
    for (int i = 0; i < 9; ++i) {
        ivec2 texel = ivec2(hiding.yz) + ivec2(i % 3, i / 3) - 1;
        farthest = min(farthest, hiding.x == hiddenByProbe ? texelFetch(probeDepth, texel, 0).r : storedDepthAt(texel));
    }
    return farthest > hiding.w;
}
#endif

// How far a pixel reaches along the quad's own axes. `at` is in pixels times w, and w.
vec2 pixelReach(vec3 at, float perspective) {
    float w = max(at.z, 1e-12);
    vec2 pixel = at.xy / w;
    vec2 alongX = (across.xy - pixel * across.z * perspective) / w, alongY = (up.xy - pixel * up.z * perspective) / w;
    float area = abs(alongX.x * alongY.y - alongX.y * alongY.x);
    return vec2(length(alongY), length(alongX)) / max(area, 1e-30);
}

vec3 project(vec2 place) { return origin + across * place.x + up * place.y; }

void main() {
    vec2 side = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 place = mix(box.xy, box.zw, side);
    bool isInWorld = hiding.x == hiddenByPixel;
    float perspective = isInWorld ? frame.perspective : 0.0;

    vec3 at = project(place);
    vec2 margin = 0.6 * pixelReach(vec3(at.xy, mix(1.0, at.z, perspective)), perspective);
    // Seen edge on, a pixel reaches without end.
    if (isInWorld) margin = at.z > 0.0 ? min(margin, 1.0) : vec2(0.0);
    place += (2.0 * side - 1.0) * margin;
    at = project(place);

    float w = perspective > 0.0 ? at.z : 1.0;
    gl_Position = vec4(2.0 * at.xy / targetSize - w, 0.5 * w, w);
    vPlace = vec3(place, at.z);
    vKindAndFlags = kindAndFlags;
    vBox = box;
    vColor = color;
    vFirst = first;
    vSecond = second;
#ifdef LABELS
    vHiding = hiding.x;
    // The fragment stage tests depth. This only cuts off what is too near to be projected.
    if (perspective > 0.0) gl_Position.z = 0.5 * (w - nearPlane);
    if (isPointHidden()) gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
#endif
}
