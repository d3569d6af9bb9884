// Reads a part of an image. The device's own filter would mix in what lies beside that part, and the colour of texels
// that are transparent.
uniform sampler2DArray spriteImages;
const uint isSmooth = 1u, isPremultiplied = 2u, isOpaque = 4u, isGrey = 8u;

// The corners of the part, as coordinates of the texture.
struct Sprite {
    vec2 low, high;
    int layer;
    uint flags;
};

vec4 spriteTexel(Sprite sprite, vec2 texel, vec2 size, int level) {
    vec2 first = floor(sprite.low * size + 0.01), last = ceil(sprite.high * size - 0.01) - 1.0;
    texel = clamp(min(max(texel, first), last), vec2(0.0), size - 1.0);
    vec4 color = texelFetch(spriteImages, ivec3(texel, sprite.layer), level);
    if ((sprite.flags & isPremultiplied) != 0u) return color;
    if ((sprite.flags & isOpaque) != 0u) color.a = 1.0;
    if ((sprite.flags & isGrey) != 0u) color.rgb = color.rrr;
    return vec4(color.rgb * color.a, color.a);
}

// One texel goes over into the next within `softness` of its width.
vec4 spriteLevel(Sprite sprite, vec2 uv, ivec2 fullSize, int level, vec2 softness) {
    vec2 size = vec2(max(fullSize >> level, 1));
    vec2 texel = floor(uv * size - 0.5), share = clamp((uv * size - texel - 1.0) / softness + 0.5, 0.0, 1.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 corner = vec2(i & 1, i >> 1), weight = mix(1.0 - share, share, corner);
        sum += spriteTexel(sprite, texel + corner, size, level) * weight.x * weight.y;
    }
    return sum;
}

// Premultiplied. `pixel` is the size of one, in coordinates of the texture.
vec4 spriteColor(Sprite sprite, vec2 uv, vec2 pixel) {
    ivec2 size = textureSize(spriteImages, 0).xy;
    vec2 texels = max(pixel * vec2(size), 1e-6);
    vec2 softness = (sprite.flags & isSmooth) != 0u ? vec2(1.0) : min(texels, 1.0);
    float lastLevel = floor(log2(float(max(size.x, size.y)) + 0.5));
    float level = clamp(log2(max(texels.x, texels.y)) - 0.25, 0.0, lastLevel);
    vec4 sum = vec4(0.0);
    for (float each = floor(level); each <= ceil(level); ++each)
        sum += spriteLevel(sprite, uv, size, int(each), softness) * (1.0 - abs(each - level));
    return sum;
}
