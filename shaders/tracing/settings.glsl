// What the tracer is told of one step. It is laid out alike in C++ and by GLSL's std140.
struct TraceSettings {
    // The camera, in the coordinates of rays.
    vec4 eye; // Its w is 1 in perspective, and else 0.
    vec4 right;
    vec4 up;
    vec4 back;
    vec4 window; // At depth 1: the picture's bottom left corner, and the size of a pixel.

    vec4 backdrop;         // A plain background, or with an alpha of 0 none.
    vec4 sectionPlanes[8]; // Each is positive on the side that is kept.
    vec4 askChances;       // How often a bounce asks the suns, the other lamps, the sky and what glows.
    vec2 skyTurn;          // The cosine and sine of the environment's rotation.
    ivec2 size;            // Of the picture.

    // One pixel of each square of `stride` by `stride` is traced: the one at `turn`.
    ivec2 turn;
    int stride;
    int paths; // For each such pixel.

    // A pixel owns a run of `runLength` samples, of which this step starts at `firstSample`.
    uint firstSample;
    uint runLength;
    int shadowRays; // For a large light.
    int bounces;

    int sectionCount;
    int sunCount; // They come first among the lamps.
    int lampCount;
    int hasSky;

    int tracesIndirectLight;
    int tracesReflections;
    float leastOffset; // What floats can tell apart in this scene, in metres.
    float unit;        // The light that is stored as 1.

    float brightest; // Light that has bounced is held to this, since a rare spark would never average out.
    float skyLevel;  // The environment's mean brightness, in units.
    int tracesGlossySky; // See glossy_sky.glsl.
    int padding;
};
