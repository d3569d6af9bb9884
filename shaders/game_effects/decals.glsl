// Paints a solid surface with the decals of its cell of the view, as DecalPass has laid them out.
#include "sheaf/lighting/cells.glsl"

#if defined(DECALS_UP_TO_MAPS) && defined(TRIANGLES) && !defined(ALPHA_BLEND) && !defined(TRANSMISSION) && !defined(SHADOW_CATCHER)
// A material that has taken all the samplers goes without.
#if SHEAF_MAP_COUNT <= DECALS_UP_TO_MAPS
#define TAKES_DECALS
#endif
#endif

#ifdef TAKES_DECALS
#include "sheaf/game_effects/atlas.glsl"

uniform sampler2D decalTable, decalAtlas;
uniform ivec3 decalCellCounts;
uniform vec2 decalDepthTerms;

// The ways along the surface to the next pixel to the right, and to that above. Derivatives would not do: they are
// undefined beside a discarded fragment, and wild on slivers.
mat2x3 pixelStepsOn(Surface s) {
    vec2 pixel = frame.window.zw / sheafView.size * mix(1.0, -dot(vPosition, frame.orientation[2]), frame.perspective);
    mat2x3 onScreen = mat2x3(frame.orientation[0] * pixel.x, frame.orientation[1] * pixel.y);
    vec2 rise = s.geometryNormal * onScreen;
    return onScreen - outerProduct(s.toEye, rise / max(abs(dot(s.geometryNormal, s.toEye)), 0.01));
}

// Where a fragment lies in a decal.
struct DecalHit {
    int first;   // The decal's first entry.
    vec2 uv;
    mat2 steps;  // Of `uv` from one pixel to the next.
    float cover; // 0 outside its box.
};

DecalHit hitOfDecal(int first, mat2x3 pixelSteps) {
    // In the box, which runs from -0.5 to 0.5.
    mat3x4 rows = mat3x4(tableEntry(decalTable, first), tableEntry(decalTable, first + 1), tableEntry(decalTable, first + 2));
    vec3 place = vec4(vPosition, 1.0) * rows;
    mat2 steps = mat2((pixelSteps[0] * mat3(rows)).xy, (pixelSteps[1] * mat3(rows)).xy);

    // The share of the pixel that lies between the box's sides. Towards its ends it fades, so hills show no line.
    vec2 span = max(abs(steps[0]) + abs(steps[1]), 1e-5);
    vec2 inside = max(min(place.xy + span / 2.0, 0.5) - max(place.xy - span / 2.0, -0.5), 0.0) / span;
    float cover = inside.x * inside.y * (1.0 - smoothstep(0.4, 0.5, abs(place.z)));
    return DecalHit(first, place.xy + 0.5, steps, cover);
}

void paintDecal(inout Surface s, DecalHit hit) {
    int first = hit.first;
    vec4 axisAndReceivers = tableEntry(decalTable, first + 3);
    vec2 cosines = tableEntry(decalTable, first + 7).xy;
    float cover = hit.cover * smoothstep(cosines.x, cosines.y, dot(s.geometryNormal, axisAndReceivers.xyz));
    if (cover <= 0.0 || (uint(axisAndReceivers.w) & layerGroupsIn(vMaterial)) == 0u) return;

    vec4 color = tableEntry(decalTable, first + 4);
#ifdef DECAL_IMAGES
    vec4 image = tableEntry(decalTable, first + 5);
    if (image.z > 0.0) color *= slantedAtlasColor(decalAtlas, image, hit.uv, hit.steps, false);
#endif
    cover *= clamp(color.a, 0.0, 1.0);

    vec3 finish = tableEntry(decalTable, first + 6).xyz; // Roughness or -1, metallic and glow.
    s.baseColor.rgb = mix(s.baseColor.rgb, color.rgb, cover);
    if (finish.x >= 0.0) s.roughness = mix(s.roughness, finish.x, cover);
    s.metallic = mix(s.metallic, finish.y, cover);
    s.emissive = mix(s.emissive, color.rgb * finish.z, cover);
}

// The first hit from `next` on, if there is any. It moves `next` past that.
DecalHit findDecal(ivec2 list, inout int next, mat2x3 pixelSteps) {
    while (true) {
        DecalHit hit = hitOfDecal(cellItem(decalTable, list, next), pixelSteps);
        ++next;
        if (hit.cover > 0.0) return hit;
        if (next >= list.y) return DecalHit(0, vec2(0.0), mat2(0.0), 0.0);
    }
}

// A software driver runs all of a loop's body, whatever its branches say, and once more if the test comes first. So the
// tests come last, and the search has a loop of its own.
void applyDecals(inout Surface s) {
    ivec2 list = cellList(decalTable, decalCellCounts, decalDepthTerms);
    if (list.y == 0) return;
    mat2x3 pixelSteps = pixelStepsOn(s);
    int next = 0;
    do {
        DecalHit hit = findDecal(list, next, pixelSteps);
        if (hit.cover > 0.0) paintDecal(s, hit);
    } while (next < list.y);
}
#endif
