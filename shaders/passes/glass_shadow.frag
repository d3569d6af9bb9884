// What one surface of glass lets through of a light. Those of all surfaces in a shadow view are multiplied.
#include "sheaf/lighting/brdf.glsl"

uniform sampler2D shadowAtlas;
uniform vec2 solidCorner; // Of the view's tile of solid casters, which is twice as large as this picture.
uniform vec4 lightPlace;  // A position with a w of 1, or the direction to the light with 0.

layout(location = 0) out vec4 fragmentColor;

void main() {
    Surface s = evaluateSurface();
    Shading shading = prepareShading(s);
    vec3 through = shading.transmitted * (1.0 - s.metallic);
    // The colour of a volume is that of the whole way through it, and both of its sides may be drawn.
#ifdef DOUBLE_SIDED
    if (s.thickness > 0.0) through = sqrt(through);
#else
    if (s.thickness > 0.0 && lightPlace.w == 0.0) through = sqrt(through);
#endif
    float cosine = abs(dot(s.geometryNormal, safeNormalize(lightPlace.xyz - vPosition * lightPlace.w)));
    through *= 1.0 - largest(dielectricReflectance(shading, schlickWeight(cosine)));
    through = mix(vec3(1.0), through, s.baseColor.a);
#ifdef SOLID_SHADOW
    through = vec3(0.0);
#endif

    // Glass behind a solid must not tint that solid.
    if (texelFetch(shadowAtlas, ivec2(solidCorner + 2.0 * gl_FragCoord.xy), 0).r > gl_FragCoord.z) discard;
    fragmentColor = vec4(through, 1.0);
}
