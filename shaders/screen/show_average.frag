uniform usampler2D average;

void main() { fragmentColor = uintBitsToFloat(texelFetch(average, ivec2(gl_FragCoord.xy), 0)); }
