// The longest smear in each tile, from 0 to 1 around 128 of 255.
#include "sheaf/screen/motion.glsl"

void main() {
    vec2 longest = vec2(0.0);
    for (int i = 0; i < tileSize * tileSize; ++i) {
        vec2 smear = smearAt(ivec2(gl_FragCoord.xy) * tileSize - gridShift + ivec2(i % tileSize, i / tileSize)).xy;
        if (dot(smear, smear) > dot(longest, longest)) longest = smear;
    }
    fragmentColor = vec4((longest / float(tileSize) * 127.0 + 128.0) / 255.0, 0.0, 0.0);
}
