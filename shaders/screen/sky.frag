// The environment as the background.
#include "sheaf/fog.glsl"
#include "sheaf/lighting/environment_map.glsl"
#include "sheaf/tone_mapping.glsl"

uniform bool storesLight;

// From here to `main`, directions are in the environment's own axes and light is at an intensity of 1.
uniform vec3 toSun;
uniform vec3 sunLight; // In lux.
uniform float sunRadius;

vec2 panoramaUv(vec3 direction) {
    return vec2(0.5 + atan(direction.z, direction.x) / (2.0 * pi), 1.0 - acos(clamp(direction.y, -1.0, 1.0)) / pi);
}

#if defined(EQUIRECTANGULAR)
vec3 sharpLight(vec3 direction) { return readSource(panoramaUv(direction)).rgb; }
#elif defined(GROUND_ROWS)
uniform vec2 sunBearing;

// A sun that is smaller than a pixel grows and dims, so that it neither flickers nor loses light.
vec3 sunDisc(vec3 direction) {
    float pixel = max(length(dFdx(direction)), length(dFdy(direction)));
    float radius = max(sunRadius, pixel), edge = max(pixel, 1e-6);
    float cover = clamp((radius - distance(direction, toSun)) / edge + 0.5, 0.0, 1.0);
    float aboveGround = clamp(direction.y / edge + 0.5, 0.0, 1.0);
    return sunLight * cover * aboveGround / (pi * (radius * radius + edge * edge / 12.0));
}

// As SkyTable::sample.
vec3 sharpLight(vec3 direction) {
    vec2 size = vec2(textureSize(source, 0));
    vec2 level = direction.xz / max(length(direction.xz), 1e-9);
    float up = sign(direction.y) * sqrt(1.0 - sqrt(max(1.0 - abs(direction.y), 0.0)));
    vec2 first = vec2(0.0, GROUND_ROWS);
    vec2 place = first + vec2(distance(level, sunBearing) / 2.0, up) * (size - first - 1.0);
    return readSource((place + 0.5) / size).rgb + sunDisc(direction);
}
#else
vec3 sharpLight(vec3 direction) { return textureLod(environmentCube, direction, 0.0).rgb; }
#endif

#ifdef BLURRED
uniform sampler2D blurredSky;
uniform float blurredShare;
uniform float sunLobeWidth; // The square of GGX's alpha.
uniform float sunLobeScale; // It makes the lobe's integral 1.

// A cubic B-spline from four bilinear reads, since one would show creases between the few pixels.
vec3 readSmoothly(sampler2D image, vec2 uv) {
    vec2 size = vec2(textureSize(image, 0));
    vec2 corner = floor(uv * size - 0.5), t = uv * size - 0.5 - corner;
    vec2 second = 2.0 / 3.0 + t * t * (t / 2.0 - 1.0), fourth = t * t * t / 6.0;
    vec2 firstTwo = second + (1.0 - t) * (1.0 - t) * (1.0 - t) / 6.0;
    vec2 low = (corner - 0.5 + second / firstTwo) / size, high = (corner + 1.5 + fourth / (1.0 - firstTwo)) / size;
    vec3 below = mix(textureLod(image, vec2(high.x, low.y), 0.0).rgb, textureLod(image, low, 0.0).rgb, firstTwo.x);
    vec3 above = mix(textureLod(image, high, 0.0).rgb, textureLod(image, vec2(low.x, high.y), 0.0).rgb, firstTwo.x);
    return mix(above, below, firstTwo.y);
}

vec3 blurredLight(vec3 direction) {
    float spread = mix(square(distance(direction, toSun)) / 4.0, 1.0, sunLobeWidth);
    float sunLobe = sunLobeScale * max(dot(direction, toSun), 0.0) / square(spread);
    return readSmoothly(blurredSky, panoramaUv(direction)) + sunLight * sunLobe;
}
#endif

vec3 skyLight(vec3 direction) {
#if defined(BLURRED) && defined(SHARP)
    return mix(sharpLight(direction), blurredLight(direction), blurredShare);
#elif defined(BLURRED)
    return blurredLight(direction);
#else
    return sharpLight(direction);
#endif
}

void main() {
    vec3 position = frame.orientation * viewPosition(vUv, 1.0);
    vec3 direction = -normalize(directionToEye(position));
    vec3 light = min(skyLight(sheafEnvironment.rotation * direction) * sheafEnvironment.intensity, 1e9);
#ifdef HEIGHT_FOG
    light = mix(frame.fog.rgb, light, skySeenThroughFog(position));
#endif
    fragmentColor = sheafOutput(light, 1.0, frame.exposure, storesLight);
}
