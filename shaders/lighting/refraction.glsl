// What is seen through a transmissive surface: the opaque scene, bent by its volume and blurred by its roughness.
#if defined(TRANSMISSION) && !defined(TRACED_REFRACTION)
uniform sampler2D opaqueScene; // Premultiplied, with mipmaps.

#ifdef GLASS_IN_TILES
uniform vec3 glassTile;     // Where it starts in `opaqueScene`, and its margin.
uniform vec3 glassOverview; // Its size, and the level of the whole picture's mipmaps that it stands for.

// Reads one half of what sheaf/screen/glass_in_tiles.frag has made, and keeps the blur out of the other.
vec4 readHalfOfScene(vec2 pixel, float level, bool isRight) {
    vec2 size = vec2(textureSize(opaqueScene, 0));
    float middle = size.x / 2.0;
    level = clamp(level, 0.0, log2(middle) - 2.0);
    float border = 1.5 * exp2(level) - 1.0;
    pixel.x = isRight ? middle + max(pixel.x, border) : min(pixel.x, middle - border);
    return textureLod(opaqueScene, pixel / size, level);
}

// Whether the tile or the overview is read depends only on how far the glass looks aside and how much it blurs, so all
// tiles agree.
vec4 opaqueSceneAt(vec2 uv, float level) {
    vec2 inWhole = clamp(uvInWhole(uv), 0.0, 1.0), pixel = uvInTile(inWhole) * frame.size;
    float reach = distance(pixel, gl_FragCoord.xy) + 2.0 * exp2(level);
    float overviewShare = max(smoothstep(0.6, 1.0, reach / glassTile.z), clamp(level + 1.0 - glassOverview.z, 0.0, 1.0));
    return mix(readHalfOfScene(pixel + glassTile.xy, min(level, glassOverview.z), false),
               readHalfOfScene(inWhole * glassOverview.xy, level - glassOverview.z, true), overviewShare);
}
#else
vec4 opaqueSceneAt(vec2 uv, float level) { return textureLod(opaqueScene, uv, level); }
#endif

vec3 refractedRadiance(Surface s, float ior) {
    vec3 direction = refract(-s.toEye, s.normal, 1.0 / ior);
    vec4 exit = sheafView.viewProjection * vec4(vPosition + direction * worldThickness(s), 1.0);
    // A medium with the index of air bends nothing, however rough its surface.
    float roughness = clamp(s.roughness, 0.0, 1.0) * clamp(2.0 * ior - 2.0, 0.0, 1.0);
    vec4 behind = opaqueSceneAt(exit.xy / exit.w * 0.5 + 0.5, log2(frame.whole.w) * roughness);
    vec3 beyond = environmentRadiance(s.thickness > 0.0 ? direction : -s.toEye, roughness);
    // Without a plain background, the environment stands where nothing was drawn.
    return behind.rgb + (1.0 - behind.a) * mix(beyond, frame.backdrop.rgb, frame.backdrop.a);
}

vec3 refractedRadiance(Surface s) {
    // An index of 0 stands for infinity.
    float ior = s.ior < 1.0 ? 1e4 : s.ior;
#ifdef DISPERSION
    float spread = (ior - 1.0) * 0.025 * s.dispersion;
    return vec3(refractedRadiance(s, ior - spread).r, refractedRadiance(s, ior).g, refractedRadiance(s, ior + spread).b);
#else
    return refractedRadiance(s, ior);
#endif
}
#endif
