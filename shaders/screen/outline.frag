// Searches the rows above and below, and paints what is outside all selections and within `width` of one. Along a seam,
// each of the two selections paints half that width on its own side.
#include "sheaf/screen/outline_search.glsl"

uniform highp usampler2D rows;
uniform sampler2D colorMask;

vec4 outlineColorOf(vec4 mask) {
    vec3 encoded = mask.rgb / max(mask.a, 1e-3);
    return vec4(mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThan(encoded, vec3(0.04045))), 1.0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), nearest = pixel;
    float toRim = nowhere, toSeam = nowhere;
    for (int y = -searchReach(); y <= searchReach(); ++y) {
        vec4 found = uintBitsToFloat(texelFetch(rows, withinArea(pixel + ivec2(0, y)), 0));
        float gap = distanceToRim(vec2(found.x, y), found.y);
        if (gap < toRim) nearest = pixel + ivec2(found.x, y);
        toRim = min(toRim, gap);
        toSeam = min(toSeam, length(found.zw + vec2(0.0, y)));
    }
    // Each is the share of the pixel that the line covers.
    vec4 own = texelFetch(colorMask, pixel, 0);
    float outside = clamp(width + 0.5 - toRim - own.a, 0.0, 1.0 - own.a);
    float inside = clamp(width / 2.0 + 0.5 - toSeam, 0.0, min(width, 1.0)) * own.a;
    fragmentColor = outlineColorOf(texelFetch(colorMask, withinArea(nearest), 0)) * outside + outlineColorOf(own) * inside;
}
