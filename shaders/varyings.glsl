// From the vertex to the fragment stage. The includer defines VARYING as `out` or `in`.
// Beyond a triangle's edge, normals and colours would overshoot and outlines would sparkle: hence `centroid`.
VARYING vec3 vPosition;
flat VARYING uint vMaterial;
flat VARYING vec4 vParameters;
#ifdef HAS_NORMAL
centroid VARYING vec3 vNormal;
#endif
#if defined(HAS_TANGENT) && defined(HAS_NORMAL) && defined(TRIANGLES)
#define HAS_TANGENT_FRAME
VARYING vec4 vTangent;
#endif
#ifdef HAS_UV0
VARYING vec2 vUv0;
#endif
#ifdef HAS_UV1
VARYING vec2 vUv1;
#endif
#if defined(HAS_COLOR) || defined(HAS_DISPLACEMENT)
centroid VARYING vec4 vColor;
#else
flat VARYING vec4 vColor;
#endif
#ifdef POINTS
flat VARYING vec3 vDisc; // Its centre, in pixels from that of the point's square, and its diameter.
#endif
#ifdef DATA_PASS
VARYING vec3 vPrevious; // Where the point was in the frame before.
flat VARYING uvec4 vIdentity; // Id, label, part, and whether motion blurs it.
#ifdef POINTS
flat VARYING uint vVertex;
#endif
#endif
#ifdef OUTLINES
flat VARYING vec2 vOutline; // InstanceStore::Outline
#endif
#if defined(TRANSMISSION) || defined(DIFFUSE_TRANSMISSION)
#define HAS_SCALE
flat VARYING float vScale;
#endif
