// Reads a material's values from its look. It is also C++, as sheaf/rays/language.glsl explains.

// `cell` is the corner of the triangle's cell and its side, where the look has cells.
Texel texelOfTile(ivec4 tile, ivec3 cell, int x, int y) {
    if ((tile.w & lookHasCells) != 0) {
        x = clamp(x, 0, cell.z - 1);
        y = clamp(y, 0, cell.z - 1 - x) + cell.y;
        x += cell.x;
    } else if ((tile.w & lookRepeats) != 0) {
        x = x < 0 ? tile.y - 1 : x < tile.y ? x : 0;
        y = y < 0 ? tile.z - 1 : y < tile.z ? y : 0;
    } else {
        x = clamp(x, 0, tile.y - 1);
        y = clamp(y, 0, tile.z - 1);
    }
    return unpackTexel(bitsAt(tile.x + y * tile.y + x));
}

// `place` is in texels.
Texel blendedTexel(ivec4 tile, ivec3 cell, vec2 place) {
    vec2 below = floor(place - 0.5f), share = place - 0.5f - below;
    int x = int(below.x), y = int(below.y);
    Texel lower = mixTexels(texelOfTile(tile, cell, x, y), texelOfTile(tile, cell, x + 1, y), share.x);
    Texel upper = mixTexels(texelOfTile(tile, cell, x, y + 1), texelOfTile(tile, cell, x + 1, y + 1), share.x);
    Texel sum = mixTexels(lower, upper, share.y);
    // Discarded texels are all zeros, and must not darken their neighbours.
    float scale = sum.finish.w >= 0.5f ? 1.0f / sum.finish.w : 0.0f;
    return Texel(sum.color * scale, sum.finish * scale, sum.emissive * scale, sum.passing * scale);
}

// `corners` are the triangle's vertices.
Texel texelAt(int look, int triangle, ivec4 corners, vec2 barycentrics) {
    ivec4 tile = integersAt(look + lookTile);
    if (tile.y * tile.z == 1) return unpackTexel(bitsAt(tile.x));

    vec3 mapping = vec3(numbersAt(look + lookMapping));
    ivec3 cell = ivec3(0);
    vec2 place = barycentrics * (mapping.x + cellOverhang);
    if ((tile.w & lookHasCells) != 0) {
        ivec3 grid = ivec3(mapping);
        int number = triangle / grid.z;
        cell = ivec3(number % grid.y, number / grid.y, 1) * grid.x;
    } else {
        vec4 first = numbersAt(corners.x + vertexUvs);
        vec4 uvs = first + (numbersAt(corners.y + vertexUvs) - first) * barycentrics.x +
                   (numbersAt(corners.z + vertexUvs) - first) * barycentrics.y;
        vec3 uv = (tile.w & lookReadsSecondUvs) != 0 ? vec3(uvs.z, uvs.w, 1.0f) : vec3(uvs.x, uvs.y, 1.0f);
        place = vec2(dot(mapping, uv), dot(vec3(numbersAt(look + lookMapping + 1)), uv));
        if ((tile.w & lookRepeats) != 0) place -= floor(place);
        place = clamp(place, 0.0f, 1.0f) * vec2(float(tile.y), float(tile.z));
    }
    return blendedTexel(tile, cell, place);
}
