// Reads a table that a CellGrid has written.

// The first entry of the list of this fragment's cell, and its length.
ivec2 cellList(sampler2D table, ivec3 counts, vec2 depthTerms) {
    float depth = max(-dot(vPosition, frame.orientation[2]), 1e-20);
    vec3 place = vec3(gl_FragCoord.xy / sheafView.size * vec2(counts.xy), log2(depth) * depthTerms.x + depthTerms.y);
    ivec3 cell = clamp(ivec3(place), ivec3(0), counts - 1);
    return ivec2(tableEntry(table, (cell.z * counts.y + cell.y) * counts.x + cell.x).xy);
}

// The first entry of one item of a list. Each entry of a list names four.
int cellItem(sampler2D table, ivec2 list, int index) { return int(tableEntry(table, list.x + (index >> 2))[index & 3]); }
