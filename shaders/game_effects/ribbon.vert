// Places one of the six vertices of the piece between two points of a ribbon.
#include "sheaf/game_effects/vertex_stage.glsl"
#include "sheaf/game_effects/ribbon_varyings.glsl"

uniform sampler2D pointTable;
uniform ivec3 ring;    // The slot of the oldest point, how many points there are, and how many slots.
uniform vec4 homeCell; // One of RibbonCopy's cells, and their size.
uniform vec3 home;     // Where that is from the camera.
uniform mat3 basis;
uniform vec4 tint;
uniform vec3 ageing; // The ribbon's time, the life of a point or 0, and the share over which it fades.
uniform float imageLength;

// As RibbonCopy writes them. Points count from the oldest.
vec4 pointEntry(int point, int entry) { return tableEntry(pointTable, (ring.x + point) % ring.z * 4 + entry); }
bool isJoinedToLast(int point) { return point > 0 && point < ring.y && pointEntry(point, 0).w >= 0.0; }

// From a cell and the way from there, to a point.
vec3 wayTo(int point, vec3 cell, vec3 offset) {
    // As integers, which no compiler mixes with the rest.
    vec3 cells = vec3(ivec3(pointEntry(point, 0).xyz) - ivec3(cell));
    return cells * homeCell.w + (pointEntry(point, 1).xyz - offset);
}
vec3 wayOfPiece(int start) { return wayTo(start + 1, pointEntry(start, 0).xyz, pointEntry(start, 1).xyz); }

vec3 leftOfPiece(int start, vec3 normal) { return safeNormalize(cross(normal, basis * wayOfPiece(start))); }

// From a point to the corner that its two pieces share, in half widths.
vec3 mitre(int piece, int point, vec3 normal) {
    vec3 own = leftOfPiece(piece, normal);
    bool isStart = point == piece;
    if (!isJoinedToLast(isStart ? point : point + 1)) return own;
    vec3 other = leftOfPiece(isStart ? piece - 1 : point, normal);
    float cosine = dot(own, other);
    // A ribbon that doubles back would grow a spike, so there its pieces end square.
    return cosine < -0.5 ? own : (own + other) / (1.0 + cosine);
}

void main() {
    const ivec2 corners[6] = ivec2[6](ivec2(0, -1), ivec2(1, -1), ivec2(0, 1), ivec2(0, 1), ivec2(1, -1), ivec2(1, 1));
    ivec2 corner = corners[gl_VertexID % 6];
    int piece = gl_VertexID / 6, point = piece + corner.x;
    vec3 middle = basis * wayTo(point, homeCell.xyz, vec3(0.0)) + home;
    vec4 normalAndTime = pointEntry(point, 2);
#ifdef MARK
    // The cofactors turn normals as the inverse transpose does, but for the sign.
    mat3 cofactors = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
    vec3 normal = safeNormalize(cofactors * normalAndTime.xyz) * (determinant(basis) < 0.0 ? -1.0 : 1.0);
#else
    vec3 normal = safeNormalize(directionToEye(middle));
#endif

    // One that is too thin would break up between pixels, so it is drawn wider and fainter.
    float scale = min(length(basis[0]), min(length(basis[1]), length(basis[2])));
    float trueWidth = pointEntry(point, 1).w * scale, width = max(trueWidth, max(pixelSizeAt(middle), 1e-18));
    vec4 color = pointEntry(point, 3) * tint;
    color.a *= trueWidth / width;

    float byAge = ageing.y > 0.0 ? 1.0 - (ageing.x - normalAndTime.w) / ageing.y : 1.0;
    float byPlace = 1.0 - float(ring.y - 1 - point) / float(ring.z - 1);
    vLeft = vec2(byAge, byPlace) / max(ageing.z, 1e-4);
    vAlong = max(pointEntry(piece, 0).w, 0.0) + float(corner.x) * length(wayOfPiece(piece)) / imageLength;
    vAcross = vec2(corner.y, 1.0) * width / 2.0;
    vInside = middle + mitre(piece, point, normal) * vAcross.x;
    vSurroundings = evenSurroundings(vec3(0.0));
    placeVertex(vInside, normal, color);
    if (!isJoinedToLast(piece + 1)) hideVertex();
}
