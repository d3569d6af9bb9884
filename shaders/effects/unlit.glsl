#define UNLIT

void surface(inout Surface s) {
    s.baseColor = material.baseColor * baseColorMap();
}
