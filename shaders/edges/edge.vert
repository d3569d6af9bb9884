// Places one corner of the rectangle around an edge on the screen. GpuEdges lays the table out.
#pragma flat_from_any_vertex
#define VARYING out
#include "sheaf/edges/segment.glsl"
#include "sheaf/table.glsl"
#define SETS_DEFORMERS
#define MORPH_ENTRIES 1
#include "sheaf/deform.glsl"

uniform sampler2D edgeTable;
uniform float creaseCosine;
uniform bool drawsSilhouettes;

// PlacedEdgeRun
layout(location = 0) in vec4 runA;
layout(location = 1) in vec4 runB;
layout(location = 2) in vec4 runC;
layout(location = 3) in uvec4 runNumbers; // First entry, count, deformation, and the plane that cuts.
layout(location = 4) in vec4 runLook;     // Opacity, that of backs, that of borders, and whether it is mirrored.

// It is -1 for a run of edges.
int cuttingPlane() { return int(runNumbers.w) - 1; }

// In the mesh's coordinates.
vec3 posed(vec4 point) {
    vec3 position = point.xyz;
#ifdef HAS_DEFORMERS
    uvec3 list = uvec3(tableEntry(edgeTable, int(point.w)).xyz);
    meshDeformers = uvec2(list.x, list.y | list.z << 16);
    vec3 normal = vec3(0.0), tangent = normal;
    mat4x3 joints = mat4x3(1.0);
    deform(int(runNumbers.z), position, normal, tangent, joints);
    position = joints * vec4(position, 1.0);
#endif
    return position;
}

// Of the triangles to the left and the right of an edge, from the vectors that leave its start.
mat2x3 faceNormals(vec3 along, vec3 toLeft, vec3 toRight) {
    along = safeNormalize(along);
    return mat2x3(safeNormalize(cross(along, toLeft)), safeNormalize(cross(toRight, along)));
}

// Creases go by the mesh at rest, so that none flickers as it bends.
bool isCrease(mat4 points) {
    vec3 start = points[0].xyz;
    mat2x3 normals = faceNormals(points[1].xyz - start, points[2].xyz - start, points[3].xyz - start);
    return dot(normals[0], normals[1]) < creaseCosine;
}

// It is 0 for an edge that makes no line. `spokes` lead from its start to its other three points.
float opacityOfEdge(mat4 points, vec3 start, mat3 spokes) {
    vec3 toEye = safeNormalize(directionToEye(start)) * (1.0 - 2.0 * runLook.w);
    // A face that is seen just edge-on looks away, however it was rounded.
    bvec2 facesEye = greaterThan(toEye * faceNormals(spokes[0], spokes[1], spokes[2]), vec2(1e-4));
    if (drawsSilhouettes && facesEye.x != facesEye.y) return 1.0;
    if (!isCrease(points)) return 0.0;
    return any(facesEye) ? 1.0 : runLook.y;
}

// Narrows `span`, a part of the way from 0 to 1, to where a value that runs from `start` to `end` is not negative.
void keepPositive(inout vec2 span, float start, float end) {
    if (start < 0.0 && end < 0.0) span = vec2(1.0, 0.0);
    else if (start < 0.0) span.x = max(span.x, start / (start - end));
    else if (end < 0.0) span.y = min(span.y, start / (start - end));
}

#ifdef SECTION_PLANES
// Positive for what stays. What lies in the plane goes, however it is rounded.
float heightOver(int plane, vec3 position) {
    return dot(frame.sectionPlanes[plane], vec4(position, 1.0)) - 2e-6 * length(position);
}

// Finds the line along which a plane cuts a triangle, and says whether there is one.
bool cutTriangle(int plane, mat3 corners, out vec3 start, out vec3 end) {
    vec3 heights = vec3(heightOver(plane, corners[0]), heightOver(plane, corners[1]), heightOver(plane, corners[2]));
    bvec3 isKept = greaterThan(heights, vec3(0.0));
    // One corner is alone on its side.
    int lone = isKept.x == isKept.y ? 2 : isKept.x == isKept.z ? 1 : 0;
    int next = (lone + 1) % 3, last = (lone + 2) % 3;
    start = mix(corners[lone], corners[next], heights[lone] / (heights[lone] - heights[next]));
    end = mix(corners[lone], corners[last], heights[lone] / (heights[lone] - heights[last]));
    return any(isKept) && !all(isKept);
}
#endif

vec2 pixelOf(vec4 clip) { return (clip.xy / clip.w * 0.5 + 0.5) * sheafView.size; }

// Leaves the rectangle folded up if no part of the line is in view.
void spreadLine(vec3 start, vec3 end, float opacity) {
    vec2 span = vec2(0.0, 1.0);
#ifdef SECTION_PLANES
    for (int i = 0; i < SECTION_PLANES; ++i)
        if (i != cuttingPlane()) keepPositive(span, heightOver(i, start), heightOver(i, end));
#endif
    vec2 depths = -frame.orientation[2] * mat2x3(start, end);
    float nearPlane = linearDepth(1.0), farPlane = linearDepth(0.0);
    keepPositive(span, depths.x - nearPlane, depths.y - nearPlane);
    keepPositive(span, farPlane - depths.x, farPlane - depths.y);

    // Far outside the picture, places in pixels would lose their precision.
    float reach = lineRadius() + 0.5;
    vec2 limit = 1.0 + 4.0 * reach / sheafView.size;
    vec4 first = sheafView.viewProjection * vec4(start, 1.0), second = sheafView.viewProjection * vec4(end, 1.0);
    for (int axis = 0; axis < 2; ++axis) {
        keepPositive(span, first.w * limit[axis] - first[axis], second.w * limit[axis] - second[axis]);
        keepPositive(span, first.w * limit[axis] + first[axis], second.w * limit[axis] + second[axis]);
    }
    if (span.x >= span.y) return;

    vEnds = vec4(pixelOf(mix(first, second, span.x)), pixelOf(mix(first, second, span.y)));
    vFacts = vec4(mix(depths.xx, depths.yy, span), runLook.x * min(lineWidth, 1.0), opacity);
    vec2 along = vEnds.zw - vEnds.xy;
    along = dot(along, along) > 1e-8 ? normalize(along) : vec2(1.0, 0.0);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
    vec2 pixel = (corner.x < 0.0 ? vEnds.xy : vEnds.zw) + (corner.x * along + corner.y * vec2(-along.y, along.x)) * reach;
    gl_Position.xy = pixel / sheafView.size * 2.0 - 1.0;
}

void main() {
    gl_Position = vec4(0.0, 0.0, 0.5, 1.0);
    vEnds = vec4(0.0);
    vFacts = vec4(0.0);
    uint number = uint(gl_VertexID >> 2);
    if (number >= runNumbers.y) return;

    ivec4 record = ivec4(tableEntry(edgeTable, int(runNumbers.x + number)));
    mat4 points = mat4(tableEntry(edgeTable, record.x), tableEntry(edgeTable, record.y),
                       tableEntry(edgeTable, record.z), tableEntry(edgeTable, record.w));
    mat4x3 placement = unpackTransform(runA, runB, runC);
    vec3 origin = posed(points[0]), second = posed(points[1]), left = posed(points[2]);
    vec3 start = placement * vec4(origin, 1.0), end = placement * vec4(second, 1.0);

    float opacity = runLook.z;
    if (cuttingPlane() >= 0) {
#ifdef SECTION_PLANES
        mat3 corners = mat3(start, end, placement * vec4(left, 1.0));
        if (!cutTriangle(cuttingPlane(), corners, start, end)) return;
#endif
    } else if (record.z != record.w) {
        // Differences are taken before the instance's offset can round them.
        mat3 spokes = mat3(placement) * mat3(second - origin, left - origin, posed(points[3]) - origin);
        opacity = opacityOfEdge(points, start, spokes);
    }
    if (opacity > 0.0) spreadLine(start, end, opacity);
}
