// What both stages know of a ScreenQuad. The numbers are those of its enumerations.
const uint shapeKind = 0u, glyphKind = 1u, lineKind = 2u, spriteKind = 3u;
const float hiddenNever = 0.0, hiddenByPixel = 1.0, hiddenByPoint = 2.0, hiddenByProbe = 3.0;

#ifdef FRAGMENT_STAGE
#define PASSED in
#else
#define PASSED out
#endif
PASSED vec3 vPlace; // In the quad's own coordinates, and in z the metres along the view axis.
flat PASSED uvec2 vKindAndFlags;
flat PASSED vec4 vBox, vColor, vFirst, vSecond;

#ifdef LABELS
flat PASSED float vHiding;
uniform sampler2D sceneDepth, sheafHostDepth;
uniform float depthTexelsInAPixel;

float storedDepthAt(ivec2 texel) {
    texel = clamp(texel, ivec2(0), textureSize(sceneDepth, 0) - 1);
    float depth = texelFetch(sceneDepth, texel, 0).r;
#ifdef HOST_DEPTH
    depth = max(depth, texelFetch(sheafHostDepth, texel, 0).r);
#endif
    return depth;
}
#endif
