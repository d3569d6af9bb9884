// Reads a TableTexture: an array of vec4 in rows of 1024.
vec4 tableEntry(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & 1023, index >> 10), 0);
}
