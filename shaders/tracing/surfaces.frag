// Tells the tracer of the nearest surface, as its own effect makes it.
#define TRACED_SURFACES
#include "sheaf/lighting/brdf.glsl"
#include "sheaf/lighting/traced_light.glsl"
#include "sheaf/tracing/seen_surface.glsl"

uniform float leastAlpha;

layout(location = 0) out uvec4 seenPlace;
layout(location = 1) out uvec4 seenLobes;
layout(location = 2) out uvec4 seenGlass;

void describeLobes(Surface s, inout SeenSurface seen) {
    Shading shading = prepareShading(s);
    vec3 transmitted = vec3(0.0);
#if defined(TRANSMISSION) && defined(TRACED_REFRACTION)
    transmitted = s.baseColor.rgb * s.transmission;
    // An index of 0 stands for infinity.
    seen.ior = s.ior < 1.0 ? 1e4 : s.ior;
    if (s.attenuationDistance > 0.0) seen.absorption = -log(max(s.attenuationColor, 1e-6)) / s.attenuationDistance;
#ifdef DISPERSION
    seen.dispersion = s.dispersion;
#endif
#endif
    vec3 body = shading.diffuse + shading.translucent + transmitted;
    // In a colour that the surface lacks, any share will do. That of the whole has the least noise.
    vec4 shares = vec4(luminanceOf(shading.translucent), luminanceOf(transmitted), 0.0, 0.0) / max(luminanceOf(body), 1e-6);
    seen.translucent = (shading.translucent + 1e-6 * shares.x) / (body + 1e-6);
    seen.transmitted = (transmitted + 1e-6 * shares.y) / (body + 1e-6);
    seen.thickness = worldThickness(s);

    float reflected = mix(largest(shading.dielectricF0), largest(s.baseColor.rgb), s.metallic);
    seen.reflectedShare = reflected / max(reflected + (1.0 - s.metallic) * largest(body), 1e-6);
    seen.reflectance = seen.roughness < s.roughness ? 0.04 : reflected;
    vec2 albedo = directionalAlbedo(clamp(dot(seen.mirrorNormal, s.toEye), 1e-4, 1.0), seen.roughness).xy;
    seen.albedo = seen.reflectance * albedo.x + albedo.y;
#if defined(ANISOTROPY) || defined(SHADOW_CATCHER)
    // The tracer's lobe is round, so it leaves the environment to the lit shader.
    seen.albedo = 0.0;
#endif
#if defined(CLEARCOAT) || defined(SHEEN)
    // The other glossy lobes borrow the body's light.
    seen.reflectedShare = min(seen.reflectedShare, 0.9);
#endif
#if defined(TRANSMISSION) || defined(DIFFUSE_TRANSMISSION) || defined(ALPHA_BLEND)
    seen.isLitFromBehind = true;
#endif
#ifdef SHADOW_CATCHER
    seen.isLitFromBehind = false;
    seen.reflectedShare = 0.0;
    seen.roughness = 1.0;
#endif
}

void main() {
    Surface s = evaluateSurface();
    vec4 lobe = tracedLobe(s);
    float curvature = max(length(dFdx(lobe.xyz)), length(dFdy(lobe.xyz)));
    vec3 flatNormal = s.geometryNormal;
#ifdef TRIANGLES
    vec3 across = safeNormalize(cross(safeNormalize(dFdx(vPosition)), safeNormalize(dFdy(vPosition))));
    if (across != vec3(0.0)) flatNormal = across;
#endif
    if (dot(flatNormal, s.toEye) < 0.0) flatNormal = -flatNormal;
    if (s.baseColor.a < leastAlpha) discard;

    float depth = -dot(vPosition, frame.orientation[2]);
    SeenSurface seen = SeenSurface(depth, true, false, s.normal, flatNormal, vPrevious - vPosition, lobe.xyz, lobe.w,
                                   curvature, 0.0, 0.0, 0.0, vec3(0.0), vec3(0.0), 0.0, 1.5, 0.0, vec3(0.0));
#if defined(UNLIT) || !defined(HAS_MATERIAL) || !(defined(TRIANGLES) || defined(HAS_NORMAL))
    seen.isLit = false;
#else
    describeLobes(s, seen);
#endif

    SurfaceTexels texels = packSurface(seen);
    seenPlace = texels.place;
    seenLobes = texels.lobes;
    seenGlass = texels.glass;
}
