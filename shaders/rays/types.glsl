// What goes into the scene's ray queries, and what comes out. It is also C++, as sheaf/rays/language.glsl explains.
// Positions are in the world's axes, relative to RayScene::origin().

struct Ray {
    vec3 origin;
    vec3 direction; // Of unit length.
    float start;    // Hits count between these two distances.
    float end;
};

struct RayHit {
    float distance;
    int instance;      // Its record in the table. Negative for a miss.
    int triangle;      // Counted from the start of the part.
    vec2 barycentrics; // The weights of the second and third corners.
    bool isSolid;      // Its material has no cut-outs, blending or transmission.
};

struct RaySurface {
    vec3 normal; // Both are of unit length, on the side that the ray came from.
    vec3 flatNormal;
    bool isFront;
    bool isDoubleSided;
    vec3 baseColor;
    float alpha; // 1 if it is opaque. Cut-outs have 0 or 1.
    float metallic;
    float roughness;
    float specular; // What the dielectric reflects head on.
    vec3 emissive;  // An unlit surface has its colour here, and is otherwise black.
    float transmission;
    float translucency;
    float ior;
    bool isVolume;
    vec3 absorption;      // Per metre.
    float emitterDensity; // The probability per square metre that `pointOnEmitter` picks this point.
};

struct EmitterPoint {
    vec3 position;
    vec3 normal; // Flat, and of the front.
    bool isDoubleSided;
    vec3 emissive; // Times the surface's alpha.
    float density; // Per square metre. 0 means that there is no point.
};

// What an effect's `surface` gave at one place.
struct Texel {
    vec4 color;
    vec4 finish;  // Metallic, roughness, specular, and 1 unless the effect discarded the place.
    vec3 emissive;
    vec2 passing; // Transmission and translucency.
};
