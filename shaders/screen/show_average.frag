uniform usampler2D meanSoFar;

void main() { fragmentColor = uintBitsToFloat(texelFetch(meanSoFar, ivec2(gl_FragCoord.xy), 0)); }
