// Marks the pixels through which a seam runs. It gives the seam's offset from the pixel's centre, whether there is one,
// and how much of the pixel is selected.
#include "sheaf/screen/outline_search.glsl"

uniform sampler2D codeMask;

// The mean place at which the code changes within five pixels. A pixel that two selections share has a mix of their
// codes, so this finds the seam to a part of a pixel. A narrow gap between the two counts as a seam too.
float changeAlong(ivec2 pixel, ivec2 axis) {
    float total = 0.0, moment = 0.0, lastPlace = 0.0;
    vec4 last = vec4(0.0);
    for (int i = -2; i <= 2; ++i) {
        vec4 code = texelFetch(codeMask, withinArea(pixel + i * axis), 0);
        if (code.a == 0.0) continue;
        code.rgb /= code.a;
        // The code of a pixel that is only partly covered has been rounded.
        float change = distance(code.rgb, last.rgb), rounding = min(code.a, last.a) > 0.99 ? 0.0 : 0.05;
        if (last.a > 0.0 && change > rounding) {
            total += change;
            moment += change * (lastPlace + float(i)) / 2.0;
        }
        last = code;
        lastPlace = float(i);
    }
    return total > 0.0 ? moment / total : nowhere;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float right = changeAlong(pixel, ivec2(1, 0)), up = changeAlong(pixel, ivec2(0, 1));
    vec2 offset = abs(right) < abs(up) ? vec2(right, 0.0) : vec2(0.0, up);
    bool hasSeam = length(offset) < 0.51;
    fragmentColor = vec4(offset + 0.5, hasSeam ? 1.0 : 0.0, texelFetch(codeMask, pixel, 0).a);
}
