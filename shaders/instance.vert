// The vertex shader of every surface effect: places one vertex of one instance.
#pragma flat_from_any_vertex
#define VARYING out
#include "sheaf/varyings.glsl"

// Cut-outs are drawn by two programs, whose depths must be equal.
#ifdef ALPHA_MASK
invariant gl_Position;
#endif

layout(location = 0) in vec3 meshPosition;
layout(location = 1) in vec3 meshNormal;
layout(location = 2) in vec2 meshUv0;
layout(location = 3) in vec4 meshTangent;
layout(location = 4) in vec4 meshColor;
layout(location = 5) in vec2 meshUv1;
#ifdef BAKING
// For rays, results are drawn side by side into a sheet. This is the vertex's place there, in clip space.
layout(location = 7) in vec2 placeInSheet;
#endif

// GpuInstance. Its basis and offset are twelve floats in a row.
layout(location = 8) in vec4 instanceA;
layout(location = 9) in vec4 instanceB;
layout(location = 10) in vec4 instanceC;
layout(location = 11) in vec4 instanceParameters;
layout(location = 12) in vec4 instanceTint;
layout(location = 13) in uvec2 instanceIds;

#include "sheaf/deform.glsl"
#ifdef POINTS
#include "sheaf/points/place.glsl"
#endif
#include "sheaf/sections.glsl"

#ifdef BILLBOARD
// Keeps the scale, and turns +Z to the camera: freely for `billboard` 1, and about the vertical for 2.
mat3 faceCamera(mat3 basis) {
    mat3 axes = frame.orientation;
    if (material.billboard == 2) {
        vec3 right = safeNormalize(vec3(axes[0].x, 0.0, axes[0].z));
        axes = mat3(right, vec3(0.0, 1.0, 0.0), vec3(-right.z, 0.0, right.x));
    }
    float mirror = determinant(basis) < 0.0 ? -1.0 : 1.0;
    return mat3(axes[0] * length(basis[0]) * mirror, axes[1] * length(basis[1]), axes[2] * length(basis[2]));
}
#endif

#ifdef DATA_PASS
uniform sampler2D dataTable;

// Passes on what the instance is and where the vertex was, and returns its deformation.
int describeInstance(vec3 position) {
    int first = int(instanceIds.y);
    mat4x3 placement = unpackTransform(tableEntry(dataTable, first), tableEntry(dataTable, first + 1),
                                       tableEntry(dataTable, first + 2));
    vIdentity = uvec4(tableEntry(dataTable, first + 3)) | uvec4(tableEntry(dataTable, first + 4)) << 16;
#ifdef POINTS
    vVertex = uint(gl_VertexID);
#endif
    ivec2 deformations = ivec2(tableEntry(dataTable, first + 5).xy);
#ifdef OUTLINES
    vOutline = tableEntry(dataTable, first + 5).zw;
#endif
    vec3 normal = vec3(0.0), tangent = normal;
    deform(deformations.y, position, normal, tangent, placement);
#ifdef BILLBOARD
    vPrevious = faceCamera(mat3(placement)) * position + placement[3];
#else
    vPrevious = mat3(placement) * position + placement[3];
#endif
    return deformations.x;
}
#endif

#if defined(WIDE_LINES) && defined(LINES) && !defined(HAS_DEFORMERS)
// Moves one end of a line to a corner of its rectangle on the screen.
vec4 widenLine(vec4 end, vec4 other, float side) {
    // An end behind the camera has no place on the screen, so it slides along the line until it has.
    float nearest = 1e-3 * max(end.w, other.w);
    if (end.w < nearest) end = mix(end, other, (nearest - end.w) / (other.w - end.w));
    if (other.w < nearest) other = mix(other, end, (nearest - other.w) / (end.w - other.w));
    vec2 along = safeNormalize(vec3((other.xy / other.w - end.xy / end.w) * sheafView.size, 0.0)).xy;
    end.xy += (side * vec2(-along.y, along.x) - along) * material.lineWidth * sheafView.pixelScale / sheafView.size * end.w;
    return end;
}
#endif

void main() {
    int firstMaterialEntry = int(instanceIds.x & materialEntryBits);
    mat4x3 placement = unpackTransform(instanceA, instanceB, instanceC);
    Vertex v = Vertex(meshPosition, vec3(0.0), vec2(0.0), vec4(1.0), frame.origin + placement[3], mat3(placement),
                      instanceParameters, frame.time);
#ifdef HAS_NORMAL
    v.normal = meshNormal;
#endif
#ifdef HAS_UV0
    v.uv = meshUv0;
#endif
#if defined(HAS_COLOR) && !defined(SCALAR_COLORS)
    v.color = meshColor;
#endif
#ifdef HAS_MATERIAL
    mapUv0 = mapUv1 = v.uv;
#ifdef HAS_UV1
    mapUv1 = vUv1 = meshUv1;
#endif
    loadMaterial(firstMaterialEntry);
#endif
#if defined(SCALAR_COLORS) && defined(HAS_UV1)
    // Interpolation would round away the differences between large scalars.
    vUv1.x -= material.scalarRange.x;
#endif
#ifdef HAS_DISPLACEMENT
    displace(v);
#endif
#ifdef DATA_PASS
    int deformation = describeInstance(v.position);
#else
    int deformation = int(instanceIds.y);
#endif
    vec3 tangent = meshTangent.xyz;
    deform(deformation, v.position, v.normal, tangent, placement);
    mat3 basis = mat3(placement);
    vec3 offset = placement[3];
#ifdef BILLBOARD
    basis = faceCamera(basis);
#endif

    vPosition = basis * v.position + offset;
    gl_Position = sheafView.viewProjection * vec4(vPosition, 1.0);
    // SwiftShader clips a triangle wrongly if a corner lies exactly in the plane of the eye.
    if (gl_Position.w == 0.0) gl_Position.w = -1e-6 * gl_Position.z;
    passOnToFragments(firstMaterialEntry, vPosition);
    vMaterial = instanceIds.x;
    vParameters = instanceParameters;
    vColor = v.color * instanceTint;
#ifdef HAS_UV0
    vUv0 = v.uv;
#endif
#ifdef HAS_NORMAL
    // The cofactors turn normals as the inverse transpose does, and also where the basis flattens the mesh.
    mat3 cofactors = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
    float handedness = dot(cofactors[0], basis[0]) < 0.0 ? -1.0 : 1.0;
    vNormal = safeNormalize(cofactors * v.normal) * handedness;
#ifdef HAS_TANGENT_FRAME
    vTangent = vec4(safeNormalize(basis * tangent), meshTangent.w * handedness);
#endif
#endif
#ifdef HAS_SCALE
    vScale = (length(basis[0]) + length(basis[1]) + length(basis[2])) / 3.0;
#endif

#ifdef BAKING
    gl_Position = vec4(placeInSheet, 0.5, 1.0);
#endif
#if defined(BAKING) && defined(POINTS)
    vPosition = v.position;
    vNormal = v.normal;
    gl_PointSize = 1.0;
#elif defined(WIDE_LINES) && defined(LINES) && !defined(HAS_DEFORMERS)
    gl_Position = widenLine(gl_Position, sheafView.viewProjection * vec4(basis * meshTangent.xyz + offset, 1.0), meshTangent.w);
#elif defined(POINTS)
    placePoint();
#endif
#ifdef SECTION_PLANES
    applySections(basis * v.position, offset);
#endif
}
