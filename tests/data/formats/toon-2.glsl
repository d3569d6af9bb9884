void surface(inout Surface s) {}
