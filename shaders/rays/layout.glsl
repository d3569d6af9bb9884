// How a traced scene lies in its table, an array of entries of four 32-bit numbers. Records name each other by the
// index of their first entry. It is also C++, as sheaf/rays/language.glsl explains.
//
//     scene --> nodes --> instances --+--> nodes --> packets       what rays hit
//       |                   ^         +--> triangles --> vertices  what is there
//       +--> emitters ------+         +--> look --> texels
//                                     +--> shares                  how much each triangle glows

// A scene.
const int sceneLinks = 0; // The root node, the first emitter, and the number of emitters.
const int scenePower = 1; // X is that of all emitters.

// A node holds four boxes, one in each lane: their lowest X, highest X, lowest Y and so on. Each has a link, which is
// another node or, if negative, the complement of a leaf: an instance in the scene's hierarchy, a packet in a mesh's.
const int nodeLinks = 6;
const int nodeEntries = 8;
const int noLink = 0;
const int deepestHierarchy = 16; // In nodes.
// A ray may leave a box this much sooner than it enters, so that rounding loses no triangle.
const float boxSlack = 1.000001f;

// A packet holds four triangles, one in each lane: X, Y and Z of their first corners, then of the second and third.
const int packetTriangles = 9; // Their numbers.
const int packetEntries = 10;

// An instance.
const int instanceToMesh = 0;  // Three rows of a matrix. W is the mesh's origin, to subtract first.
const int instanceLinks = 3;   // The link to its mesh's hierarchy, its flags, its first triangle, and its look.
const int instanceToWorld = 4; // Three rows. The first W is its power as an emitter, and the second its first share.
const int instanceTint = 7;
const int instanceEntries = 8;
const int instanceCastsShadow = 1, instanceIsSolid = 2, instanceHasColors = 4;

// A triangle is one entry, with its three vertices. A vertex's colour is four 16-bit numbers in the two Ws.
const int vertexPosition = 0;
const int vertexNormal = 1; // Zero for flat shading.
const int vertexUvs = 2;    // Both sets.
const int vertexEntries = 3;

// An emitter, and a triangle's share, is one entry: the probability of all up to and including it, its own, and for an
// emitter its instance and how many triangles that has.

// A look is a material's values over a mesh: a tile of texels, one entry each.
const int lookTile = 0; // Its first texel, its width, its height, and its flags.
// The rows that take (U, V, 1) to the tile's unit square. The first W is the alpha cutoff. Where triangles have cells
// instead, the first row holds a cell's side, the cells in a row, and the triangles that share each.
const int lookMapping = 1;
const int lookVolume = 3; // Absorption, and the index of refraction.
const int lookEntries = 4;
const int lookIsDoubleSided = 1, lookIsUnlit = 2, lookIsVolume = 4, lookBlends = 8, lookCutsOut = 16;
const int lookRepeats = 32, lookReadsSecondUvs = 64, lookHasCells = 128;
// A triangle's legs are this many texels longer than its cell's side, so that it covers the texels of the diagonal.
const float cellOverhang = 0.5f;
