// What an effect's `void displace(inout Vertex v)` works on.
struct Vertex {
    // To change, in the mesh's own space.
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;

    // To read.
    vec3 instanceOrigin; // In the world.
    mat3 instanceBasis;
    vec4 instanceParameters;
    float time;
};
