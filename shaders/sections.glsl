// Section planes, in both stages: what they cut away, and how caps look. A cap is an ordinary instance with the material
// of its part, which batch/sections has cut to size.
#ifdef SECTION_PLANES

// As in GpuInstance. It is 0 for all but caps. Of caps that overlap, that with the highest rank shows.
uint capRank() { return (vMaterial & capFlag) != 0u ? vMaterial >> 27 & 15u : 0u; }
const uint capOutlineRank = 15u;

#if defined(SECTION_HATCH) && defined(TRIANGLES) && defined(HAS_NORMAL)
#define HAS_HATCH
VARYING float vHatch; // Whole on each line.
#endif

// Positive for what stays. A face that lies in the plane goes, however it is rounded. Caps have been cut already.
float keptBy(int plane) {
    return capRank() > 0u ? 1.0 : dot(frame.sectionPlanes[plane], vec4(vPosition, 1.0)) - 2e-6 * length(vPosition);
}

#ifndef FRAGMENT_STAGE

#ifdef HAS_CLIP_DISTANCES
out float gl_ClipDistance[SECTION_PLANES];
#endif

// Moves the vertex along its line of sight, by as much as that many pixels are wide there.
void liftTowardsEye(float pixels) {
    vec4 eye = sheafView.viewProjection * mix(vec4(frame.orientation[2], 0.0), vec4(0.0, 0.0, 0.0, 1.0), frame.perspective);
    float lifted = gl_Position.z + eye.z * pixels * frame.window.w / frame.size.y;
    // It must not pass the near plane.
    gl_Position.z = min(lifted, max(gl_Position.z, 0.9999 * gl_Position.w));
}

#ifdef HAS_HATCH
// The lines are fixed to the part. Their spacing is a power of two in metres, so that they hold still as the camera moves.
float hatchAt(vec3 fromCenter, vec3 center, uint rank) {
    const float slants[6] = float[6](45.0, 135.0, 15.0, 105.0, 75.0, 165.0);
    uint style = rank - 1u;
    float angle = radians(slants[style % 6u]);
    vec3 right = safeNormalize(cross(abs(vNormal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, -1.0), vNormal));
    vec3 across = cross(vNormal, right) * cos(angle) - right * sin(angle);

    float metersPerPixel = frame.window.w / frame.size.y * mix(1.0, length(center), frame.perspective);
    float spacing = exp2(round(log2(max(float(SECTION_HATCH) * sheafView.pixelScale * metersPerPixel, 1e-20))));
    return dot(fromCenter, across) / (spacing * (1.0 + 0.4 * float(style / 6u)));
}
#endif

// Call it last. `center` is the instance's origin.
void applySections(vec3 fromCenter, vec3 center) {
#ifdef HAS_CLIP_DISTANCES
    for (int i = 0; i < SECTION_PLANES; ++i) gl_ClipDistance[i] = keptBy(i);
#endif
    uint rank = capRank();
#ifdef HAS_HATCH
    vHatch = rank > 0u ? hatchAt(fromCenter, center, rank) : 0.0;
#endif
#ifdef SHAPE_ONLY
    // An outline is no surface, so it stays out of depths, normals and ids.
    if (rank == capOutlineRank) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
#if defined(HAS_NORMAL) && (defined(DATA_PASS) || !defined(SHAPE_ONLY))
    if (rank == 0u) return;
    // What planes keep is convex, so nothing that they cut can be in front of a cap that faces the eye.
    float pixels = dot(vNormal, directionToEye(vPosition)) > 0.0 ? float(rank) / 8.0 : 0.0;
    if (rank == capOutlineRank) pixels += 2.0 * sheafView.pixelScale;
    liftTowardsEye(pixels);
#endif
}

#else

#ifdef HAS_HATCH
// How much of the pixel the lines cover. Where they are too dense to tell apart, it is their average.
float hatchCoverage() {
    const float lineShare = 0.14;
    float perPixel = max(length(vec2(dFdx(vHatch), dFdy(vHatch))), 1e-6);
    float fromLine = abs(vHatch - round(vHatch));
    float covered = (min(fromLine + perPixel / 2.0, lineShare / 2.0) - max(fromLine - perPixel / 2.0, -lineShare / 2.0)) / perPixel;
    return mix(max(covered, 0.0), lineShare, smoothstep(0.3, 0.5, perPixel));
}
#endif

void applySections(inout Surface s) {
#ifdef HAS_HATCH
    float hatch = hatchCoverage();
#endif
#ifndef HAS_CLIP_DISTANCES
    // All samples of a pixel then go or stay together, which leaves steps along the cut.
    for (int i = 0; i < SECTION_PLANES; ++i)
        if (keptBy(i) < 0.0) discard;
#endif
    if (capRank() == 0u) return;

    // A cut is matte, so that it shows its colour from any side.
    s.normal = s.clearcoatNormal = s.geometryNormal;
    s.occlusion = vec3(1.0);
    s.metallic = s.clearcoat = 0.0;
    if (s.transmission == 0.0) s.roughness = max(s.roughness, 0.8);
#ifdef HAS_HATCH
    // Dark parts get light lines.
    s.baseColor.rgb = mix(s.baseColor.rgb, largest(s.baseColor.rgb) < 0.08 ? vec3(0.35) : 0.1 * s.baseColor.rgb, hatch);
#endif
}

#endif
#endif
