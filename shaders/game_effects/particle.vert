// Places one corner of one particle.
#pragma flat_from_any_vertex
#include "sheaf/game_effects/vertex_stage.glsl"
#include "sheaf/game_effects/particle_varyings.glsl"

// GpuParticle.
layout(location = 0) in vec4 positionAndSize;
layout(location = 1) in vec4 particleColor;
layout(location = 2) in vec2 rotationAndFrame;
layout(location = 3) in vec3 particleVelocity;
layout(location = 4) in uint systemNumber;

uniform sampler2D systemTable;
uniform float lensNearPlane; // Or 0 if the frame has chosen its own.

// As ParticleStream writes them.
vec4 systemEntry(int entry) { return tableEntry(systemTable, int(systemNumber) * 7 + entry); }

// Right, up, and towards the eye. Facing the eye and not the screen, a particle holds still while the camera turns.
mat3 axesFacingEye(vec3 center) {
    vec3 toEye = safeNormalize(directionToEye(center));
    vec3 right = safeNormalize(cross(frame.orientation[1], toEye));
    return mat3(right, cross(toEye, right), toEye);
}

void chooseFrames(float pixelsAcross) {
    vec4 image = systemEntry(4);
    vec2 counts = systemEntry(5).xy, size = image.zw / counts;
    vec2 numbers = mod(floor(rotationAndFrame.y) + vec2(0.5, 1.5), counts.x * counts.y);
    vec2 rows = floor(numbers / counts.x), columns = floor(numbers - rows * counts.x);
    rows = counts.y - 1.0 - rows;
    vCorners = image.xyxy + vec4(columns.x, rows.x, columns.y, rows.y) * size.xyxy;
    vFrame = vec4(size, fract(rotationAndFrame.y), max(size.x, size.y) / pixelsAcross);
}

void main() {
    mat3x4 placement = mat3x4(systemEntry(0), systemEntry(1), systemEntry(2));
    vec3 center = mat3(placement) * positionAndSize.xyz + vec3(placement[0].w, placement[1].w, placement[2].w);
    vec2 scaleAndStretch = systemEntry(5).zw;
    float radius = positionAndSize.w * scaleAndStretch.x / 2.0;
    mat3 axes = axesFacingEye(center);

    float angle = radians(mod(rotationAndFrame.x, 360.0));
    vec2 up = vec2(-sin(angle), cos(angle));
    vec2 streak = (mat3(placement) * particleVelocity * axes).xy * scaleAndStretch.y;
    float streakLength = length(streak);
    if (streakLength > 0.0) up = streak / streakLength;

    // One that is too small would flicker between pixels, so it is drawn larger and fainter.
    float pixel = pixelSizeAt(center);
    vec2 trueHalfSize = radius + vec2(0.0, streakLength / 2.0), halfSize = max(trueHalfSize, max(pixel, 1e-18));
    vec4 color = particleColor * systemEntry(3);
    color.a = clamp(color.a, 0.0, 1.0) * (trueHalfSize.x / halfSize.x) * (trueHalfSize.y / halfSize.y);

    // It fades away before it fills the picture, or the near plane cuts it.
    float fromCamera = mix(depthOf(center), length(center), frame.perspective) - lensNearPlane;
    color.a *= smoothstep(0.5, 2.0, fromCamera / max(radius, 1e-18));

    vUv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 corner = vUv * 2.0 - 1.0;
    mat2x3 sides = mat2x3(axes) * mat2(up.y, -up.x, up);
    vBulge = 0.7 * (sides * corner);
    vec3 look = systemEntry(6).xyz;
    vLook = vec3(look.xy, look.z * radius);
    vSurroundings = evenSurroundings(vBulge);
    chooseFrames(2.0 * halfSize.x / max(pixel, 1e-18));
    placeVertex(center + sides * (corner * halfSize), axes[2], color);
    if (color.a <= 0.0 || (drawsGlowAlpha && look.y == 0.0)) hideVertex();
}
