// Runs the effect for this fragment, and discards what is cut away.
#include "sheaf/passes/cut_out.glsl"

float cutOutCoverage = 1.0;
vec3 premultipliedGlow = vec3(0.0);

#ifdef ALPHA_PREMULTIPLIED
// Leaves a straight colour, and puts aside what the premultiplied one had beyond its alpha.
void splitPremultiplied(inout vec4 color) {
    float alpha = clamp(color.a, 0.0, 1.0);
    premultipliedGlow = max(color.rgb - alpha, 0.0) * vColor.rgb * vColor.a;
    color.rgb = min(color.rgb, alpha) / max(alpha, 1e-6);
}
#endif
#if defined(POINTS) && !defined(BAKING)
#include "sheaf/points/disc.glsl"
#endif
#include "sheaf/xray.glsl"

vec3 geometryNormal(vec3 toEye) {
#if defined(WIREFRAME) && defined(TRIANGLES) && !defined(HAS_NORMAL)
    return toEye;
#elif defined(WIREFRAME) && defined(TRIANGLES)
    return safeNormalize(dot(vNormal, toEye) < 0.0 ? -vNormal : vNormal);
#elif defined(HAS_NORMAL) && defined(TRIANGLES) && defined(DOUBLE_SIDED)
    return safeNormalize(gl_FrontFacing ? vNormal : -vNormal);
#elif defined(HAS_NORMAL) && defined(TRIANGLES)
    return safeNormalize(vNormal);
#elif defined(HAS_NORMAL)
    return safeNormalize(dot(vNormal, toEye) < 0.0 ? -vNormal : vNormal);
#else
    return safeNormalize(cross(safeNormalize(dFdx(vPosition)), safeNormalize(dFdy(vPosition))));
#endif
}

Surface defaultSurface() {
    mapUv0 = vec2(0.0);
#ifdef HAS_UV0
    mapUv0 = vUv0;
#endif
    mapUv1 = mapUv0;
#ifdef HAS_UV1
    mapUv1 = vUv1;
#endif
    vec3 toEye = safeNormalize(fragmentToEye(vPosition));
    vec3 normal = geometryNormal(toEye);
    return Surface(frame.origin + vPosition, mapUv0, toEye, normal, vParameters, frame.time, //
                   vec4(1.0), 0.0, 0.5, normal, vec3(0.0), vec3(1.0),                        //
                   1.5, 1.0, vec3(1.0),                                                      // SPECULAR
                   0.0, 0.0, normal,                                                         // CLEARCOAT
                   vec3(0.0), 0.0,                                                           // SHEEN
                   0.0, 0.0, vec3(1.0), 0.0, 0.0,                                            // TRANSMISSION
                   0.0, 1.3, 400.0,                                                          // IRIDESCENCE
                   0.0, vec3(1.0, 0.0, 0.0),                                                 // ANISOTROPY
                   0.0, vec3(1.0),                                                           // DIFFUSE_TRANSMISSION
                   vec3(0.0));                                                               // BAKED_LIGHT
}

#include "sheaf/sections.glsl"

Surface evaluateSurface() {
    Surface s = defaultSurface();
#ifdef HAS_MATERIAL
    loadMaterial(int(vMaterial & materialEntryBits));
    surface(s);
#ifdef ALPHA_PREMULTIPLIED
    splitPremultiplied(s.baseColor);
#endif
    s.baseColor *= vColor;
#endif
#if defined(POINTS) && !defined(BAKING)
    cutDisc();
#endif
#ifdef ALPHA_MASK
    cutOutCoverage = sheafCutOutCoverage(s.baseColor.a, material.alphaCutoff_);
    if (cutOutCoverage == 0.0) discard;
#endif
#if defined(ALPHA_BLEND) && defined(DOUBLE_SIDED)
    if ((vMaterial & (gl_FrontFacing ? backOnlyFlag : frontOnlyFlag)) != 0u) discard;
#endif
#ifdef ALPHA_BLEND
    if ((vMaterial & xrayFlag) != 0u) s.baseColor.a *= xrayDensity(s.geometryNormal, s.toEye);
    s.baseColor.a = clamp(s.baseColor.a, 0.0, 1.0);
#else
    s.baseColor.a = 1.0;
#endif
#ifdef SECTION_PLANES
    applySections(s);
#endif
    return s;
}
