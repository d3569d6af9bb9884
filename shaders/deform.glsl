// Morph targets and skinning. VertexDeformers and DeformationTable lay the tables out.
mat4x3 unpackTransform(vec4 a, vec4 b, vec4 c) { return mat4x3(a.xyz, vec3(a.w, b.xy), vec3(b.zw, c.x), c.yzw); }

#ifdef HAS_DEFORMERS
uniform sampler2D deformerTable, deformationTable;
#ifdef SETS_DEFORMERS
uvec2 meshDeformers; // For a shader that reads its vertices from a table.
#else
layout(location = 6) in uvec2 meshDeformers;
#endif

// Morphs the vertex, and puts its blend of joints in front of `placement`.
void deform(int deformation, inout vec3 position, inout vec3 normal, inout vec3 tangent, inout mat4x3 placement) {
    ivec2 counts = ivec2(tableEntry(deformationTable, deformation).xy);
    int entry = int(meshDeformers.x), jointEnd = entry + int(meshDeformers.y & 0xFFFu);

    int firstJoint = deformation + 1 + (counts.y + 3) / 4;
    vec4 a = vec4(0.0), b = a, c = a;
    float total = 0.0;
    for (; entry < jointEnd; ++entry) {
        vec4 pairs = tableEntry(deformerTable, entry);
        for (int i = 0; i < 4; i += 2) {
            int joint = int(pairs[i]), at = firstJoint + 3 * joint;
            if (joint >= counts.x || pairs[i + 1] == 0.0) continue;
            a += pairs[i + 1] * tableEntry(deformationTable, at);
            b += pairs[i + 1] * tableEntry(deformationTable, at + 1);
            c += pairs[i + 1] * tableEntry(deformationTable, at + 2);
            total += pairs[i + 1];
        }
    }
    if (total > 0.0) placement = placement * mat4(unpackTransform(a / total, b / total, c / total));

    for (uint i = 0u; i < meshDeformers.y >> 12; ++i, entry += MORPH_ENTRIES) {
        vec4 offset = tableEntry(deformerTable, entry);
        int target = int(offset.w);
        float weight = target < counts.y ? tableEntry(deformationTable, deformation + 1 + target / 4)[target & 3] : 0.0;
        position += weight * offset.xyz;
#ifdef HAS_NORMAL
        normal += weight * tableEntry(deformerTable, entry + 1).xyz;
#endif
#ifdef HAS_TANGENT_FRAME
        tangent += weight * tableEntry(deformerTable, entry + 2).xyz;
#endif
    }
}
#else
void deform(int deformation, inout vec3 position, inout vec3 normal, inout vec3 tangent, inout mat4x3 placement) {}
#endif
