// Reads the prepass, at pixels of the frame's size. A pass declares each texture that it uses.
uniform sampler2D prepassDepth, prepassNormals;
uniform highp usampler2D prepassMotion;

// Whether any solid surface is there.
bool isSolidAt(ivec2 pixel) { return texelFetch(prepassDepth, pixel, 0).r > 0.0; }
// Metres along the view axis. Where nothing is, that of the far plane.
float depthAt(ivec2 pixel) { return linearDepth(texelFetch(prepassDepth, pixel, 0).r); }

// In world space. Where nothing is, zero.
vec3 normalAt(ivec2 pixel) {
    vec4 stored = texelFetch(prepassNormals, pixel, 0);
    return safeNormalize(stored.xyz * 2.0 - 1.0) * stored.a;
}

// Pixels that the surface has moved right and up since the view's last frame.
vec2 motionAt(ivec2 pixel) { return uintBitsToFloat(texelFetch(prepassMotion, pixel, 0).xy); }
// False for an instance whose `motionBlur` is off.
bool blursAt(ivec2 pixel) { return (texelFetch(prepassMotion, pixel, 0).x & 1u) != 0u; }
