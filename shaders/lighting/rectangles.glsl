// Integrates the lobes of sheaf/lighting/brdf.glsl over a glowing rectangle.
//
// Lambert's formula gives the integral of a cosine over a polygon from its edges alone, which is all that diffuse light
// needs. It also serves GGX: stretched by the roughness, the facets that the eye sees are spread like a cosine about
// the eye. So the rectangle's outline is mapped to the facets that mirror it, and integrated there.
#ifdef RECTANGLE_LIGHTS

// A rectangle, relative to the point that it lights.
struct Panel {
    vec3 center, halfWidth, halfHeight;
};

// Floats lose the outline of one that looks too small, so it is widened, which changes nothing that can be seen.
Panel panelAt(vec3 center, LampShape shape) {
    float least = 1e-3 * length(center);
    return Panel(center, shape.halfWidth * max(least / max(length(shape.halfWidth), 1e-18), 1.0),
                 shape.halfHeight * max(least / max(length(shape.halfHeight), 1e-18), 1.0));
}

float panelArea(Panel panel) { return 4.0 * length(panel.halfWidth) * length(panel.halfHeight); }

bool panelFacesPoint(Panel panel) { return dot(cross(panel.halfWidth, panel.halfHeight), panel.center) > 0.0; }

float squaredDistanceToPanel(Panel panel) {
    mat2x3 sides = mat2x3(panel.halfWidth, panel.halfHeight);
    vec2 foot = panel.center * sides / vec2(dot(sides[0], sides[0]), dot(sides[1], sides[1]));
    vec3 nearest = panel.center - sides * clamp(foot, -1.0, 1.0);
    return dot(nearest, nearest);
}

// The directions to the corners of what lies above a surface, in axes whose Z is its normal.
struct Outline {
    vec3 corners[5];
    int count;
    vec3 middle;
};

vec3 outlineCorner(Outline outline, int index) { return outline.corners[index < outline.count ? index : 0]; }

Outline outlineAbove(Panel panel, mat3 axes) {
    vec3 center = panel.center * axes, across = panel.halfWidth * axes, up = panel.halfHeight * axes;
    Outline outline = Outline(vec3[5](center, center, center, center, center), 0, vec3(0.0));
    vec3 from = center - across + up;
    for (int i = 0; i < 4; ++i) {
        vec3 to = center + (i == 1 || i == 2 ? across : -across) + (i < 2 ? -up : up);
        if ((from.z > 0.0) != (to.z > 0.0) && outline.count < 5)
            outline.corners[outline.count++] = safeNormalize(mix(from, to, from.z / (from.z - to.z)));
        if (to.z > 0.0 && outline.count < 5) outline.corners[outline.count++] = safeNormalize(to);
        from = to;
    }
    for (int i = 0; i < outline.count; ++i) outline.middle += outline.corners[i];
    outline.middle = safeNormalize(outline.middle + vec3(0.0, 0.0, 1e-6));
    return outline;
}

// Summed around a polygon of directions, this is the integral of the direction over it.
vec3 arcVector(vec3 from, vec3 to) {
    // The angle over its sine. The fit is exact for small angles, where the arcs of a polygon nearly cancel.
    float cosine = dot(from, to), x = 1.0 - abs(cosine);
    float ratio = 1.0 + x * (1.0 / 3.0 + x * (0.12939511 + x * (0.08302519 + x * (-0.03050256 + x * 0.05546002))));
    vec3 normal = cross(from, to - from);
    if (cosine < 0.0) ratio = pi * inversesqrt(max(dot(normal, normal), 1e-20)) - ratio;
    return 0.5 * ratio * normal;
}

// The integral of the direction over the outline. Its z is that of the cosine.
vec3 integralOfDirection(Outline outline) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < outline.count; ++i) sum += arcVector(outline.corners[i], outlineCorner(outline, i + 1));
    return sum * sign(sum.z);
}

// The stretched normal of the facet that mirrors `toLight` into the eye.
vec3 stretchedFacet(vec3 toEye, vec3 toLight, vec3 alphas) { return safeNormalize((toEye + normalize(toLight)) / alphas); }

// The integral of GGX times the cosine over the outline, and the mean of Schlick's weight in it.
vec2 integralOfGgx(Outline outline, vec3 toEye, vec2 alpha) {
    vec3 alphas = vec3(alpha, 1.0), stretchedEye = normalize(toEye * alphas), mirrored = vec3(-toEye.xy, toEye.z);
    vec3 hub = stretchedFacet(toEye, outline.middle, alphas), last = stretchedFacet(toEye, outline.corners[0], alphas);
    vec3 lastSpoke = arcVector(hub, last);
    vec2 sum = vec2(0.0);
    for (int side = 0; side < outline.count; ++side) {
        // A straight side maps to a curve. Its pieces are shortest where it passes the mirror direction.
        vec3 from = outline.corners[side], to = outlineCorner(outline, side + 1);
        vec2 near = mirrored * mat2x3(from, to);
        float cosine = dot(from, to);
        float nearest = clamp((near.y - near.x * cosine) / max((near.x + near.y) * (1.0 - cosine), 1e-12), 0.0, 1.0);
        int pieces = cosine > 0.94 ? 2 : cosine > 0.7 ? 4 : 6;
        for (int piece = 1; piece <= pieces; ++piece) {
            float turn = 2.0 * float(piece) / float(pieces) - 1.0;
            float share = mix(nearest, turn < 0.0 ? 0.0 : 1.0, abs(turn) * (0.5 + 0.5 * abs(turn)));
            vec3 next = stretchedFacet(toEye, mix(from, to, share), alphas), spoke = arcVector(hub, next);
            vec3 wedge = lastSpoke + arcVector(last, next) - spoke;
            last = next;
            lastSpoke = spoke;

            // Shadowing and Fresnel vary slowly, so each wedge takes them at its mean facet.
            vec3 facet = safeNormalize(wedge * sign(wedge.z) * alphas), toLight = reflect(-toEye, facet);
            float rise = max(toLight.z, 1e-4) / max(length(toLight * alphas), 1e-6);
            sum += dot(wedge, stretchedEye) * rise / (rise + stretchedEye.z) * vec2(1.0, schlickWeight(dot(toEye, facet)));
        }
    }
    return vec2(abs(sum.x) * (2.0 / pi), sum.x == 0.0 ? 0.0 : clamp(sum.y / sum.x, 0.0, 1.0));
}

#ifdef SHEEN
// Sheen has no sharp peak, so it is sampled once in each wedge.
float integralOfSheen(Outline outline, vec3 toEye, float roughness) {
    const int piecesPerSide = 4;
    float sum = 0.0;
    for (int i = 0; i < outline.count * piecesPerSide; ++i) {
        vec3 from = outline.corners[i / piecesPerSide], to = outlineCorner(outline, i / piecesPerSide + 1);
        vec2 shares = (float(i % piecesPerSide) + vec2(0.0, 1.0)) / float(piecesPerSide);
        vec3 first = normalize(mix(from, to, shares.x)), second = normalize(mix(from, to, shares.y));
        vec3 wedge = arcVector(outline.middle, first) + arcVector(first, second) + arcVector(second, outline.middle);
        vec3 toLight = safeNormalize(wedge * sign(wedge.z));
        sum += wedge.z * sheenLobe(roughness, safeNormalize(toEye + toLight).z, toEye.z, toLight.z);
    }
    return abs(sum);
}
#endif

// With X as near to `along` as it can be.
mat3 axesAround(vec3 normal, vec3 along) {
    vec3 second = cross(normal, along);
    if (dot(second, second) < 1e-8) second = cross(normal, abs(normal.x) < 0.7 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0));
    second = safeNormalize(second);
    return mat3(cross(second, normal), second, normal);
}

vec3 eyeAbove(Surface s, mat3 axes) {
    vec3 toEye = s.toEye * axes;
    return normalize(vec3(toEye.xy, max(toEye.z, 1e-3)));
}

// For each unit of the panel's radiance.
Lobes lobesOfPanel(Surface s, Shading shading, Panel panel) {
    Lobes lobes = Lobes(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    vec2 roundAlpha = vec2(square(shading.roughness)), alpha = roundAlpha;
#ifdef ANISOTROPY
    mat3 axes = axesAround(s.normal, s.anisotropyDirection);
    alpha = anisotropicAlphas(s, shading);
#else
    mat3 axes = axesAround(s.normal, s.toEye);
#endif
    vec3 toEye = eyeAbove(s, axes);

    Outline front = outlineAbove(panel, axes);
    vec3 arriving = integralOfDirection(front);
    lobes.diffuse = arriving.z;
    lobes.diffuseGrazing = schlickWeight(dot(toEye, safeNormalize(toEye + safeNormalize(arriving))));
    vec2 specular = integralOfGgx(front, toEye, alpha);
    lobes.specular = specular.x;
    lobes.specularGrazing = specular.y;

#if defined(TRANSMISSION) || defined(DIFFUSE_TRANSMISSION)
    Outline back = outlineAbove(panel, mat3(axes[0], axes[1], -axes[2]));
    vec3 behind = integralOfDirection(back);
    lobes.translucent = behind.z;
    lobes.translucentGrazing = schlickWeight(dot(toEye, safeNormalize(toEye + safeNormalize(behind))));
#endif
#ifdef TRANSMISSION
    lobes.transmitted = integralOfGgx(back, toEye, roundAlpha).x;
#endif
#ifdef SHEEN
    lobes.sheen = integralOfSheen(front, toEye, s.sheenRoughness);
#endif
#ifdef CLEARCOAT
    mat3 coatAxes = axesAround(s.clearcoatNormal, s.toEye);
    lobes.coat = integralOfGgx(outlineAbove(panel, coatAxes), eyeAbove(s, coatAxes), vec2(square(shading.coatRoughness))).x;
#endif
    return lobes;
}
#endif
