// Shades a ribbon as the surface that it lies on.
#include "sheaf/game_effects/ribbon_color.glsl"
#ifdef LIT
#include "sheaf/lighting/lights.glsl"
#include "sheaf/lighting/environment.glsl"
#endif

uniform float roughness;

// A mark takes the depth that it would have if it floated over its surface, but it stays where it is in the picture.
// The height covers the other samples of the pixel at any distance and slant, and the road's curve between two points.
float liftedDepth(float cosine) {
    float height = 0.9 * pixelSizeAt(shadedPoint) + 0.04 * abs(vAcross.y);
    float nearer = height / max(cosine, 1e-4), depth = depthOf(shadedPoint);
    return frame.perspective > 0.0 ? depth / (1.0 + nearer / length(shadedPoint)) : depth - nearer;
}

void main() {
    shadedPoint = vInside;
    vec4 color = ribbonColor();
    Surface s = defaultSurface();
    s.normal = s.geometryNormal = safeNormalize(vNormal);
    float cosine = dot(s.normal, s.toEye);
    storeDepth(liftedDepth(cosine));
    // From below, the lift would bring it through its bridge.
    if (cosine <= 0.0) discard;
    discardIfCutAway(shadedPoint);
#ifdef LIT
    s.baseColor.rgb = color.rgb;
    s.roughness = roughness;
    Shading shading = prepareShading(s);
    color.rgb = directLight(s, shading) + surroundingLight(s, shading);
#endif
    storeLight(color.rgb, color.a, isAdditive);
}
