// Puts the depths and alphas of a pixel's three nearest blended layers, and a weight for the rest, into one texel.
uniform sampler2D firstDepth, secondDepth, thirdDepth;
uniform sampler2D alphas;
uniform sampler2D sums; // Over all layers: of the alphas, and of the optical depths.

layout(location = 0) out uvec4 record;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 depths = vec3(texelFetch(firstDepth, pixel, 0).r, texelFetch(secondDepth, pixel, 0).r,
                       texelFetch(thirdDepth, pixel, 0).r);
    vec3 nearest = texelFetch(alphas, pixel, 0).rgb;
    // The top two bits of a number from 0 to 1 are zeros.
    record.xyz = (floatBitsToUint(depths) << 2 & ~255u) | uvec3(round(nearest * 255.0));

    // The rest are averaged, and together count for as much as they hide.
    vec3 opticalDepths = -log(max(1.0 - nearest, 0.002));
    vec2 rest = texelFetch(sums, pixel, 0).xy - vec2(dot(nearest, vec3(1.0)), dot(opticalDepths, vec3(1.0)));
    float weight = (1.0 - exp(-max(rest.y, rest.x))) / max(rest.x, 1e-3);
    record.w = floatBitsToUint(rest.x < 0.02 ? 1.0 : min(weight, 1.0));
}
