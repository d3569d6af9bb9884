// Stores where an effect's `displace` has moved a vertex, as the bits of floats.
layout(location = 0) out uvec4 bakedPosition;
layout(location = 1) out uvec4 bakedNormal;

void main() {
    bakedPosition = floatBitsToUint(vec4(vPosition, 0.0));
    bakedNormal = floatBitsToUint(vec4(vNormal, 0.0));
}
