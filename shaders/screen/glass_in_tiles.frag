// What glass sees in a tile: the tile in the left half, and the overview of the whole picture in the right one. Each
// repeats its edges as far as its half goes.
uniform sampler2D overview;
uniform int halfWidth;
uniform ivec2 shift; // Of the tile.

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (pixel.x < halfWidth)
        fragmentColor = texelFetch(source, clamp(pixel - shift, ivec2(0), textureSize(source, 0) - 1), 0);
    else
        fragmentColor = texelFetch(overview, min(pixel - ivec2(halfWidth, 0), textureSize(overview, 0) - 1), 0);
}
