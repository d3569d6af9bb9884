// What lies where a ray has hit. It is also C++, as sheaf/rays/language.glsl explains.

vec3 positionOfVertex(int vertex) { return vec3(numbersAt(vertex + vertexPosition)); }
vec3 normalOfVertex(int vertex) { return vec3(numbersAt(vertex + vertexNormal)); }

vec4 colorOfVertex(int vertex) {
    uint low = bitsAt(vertex + vertexPosition).w, high = bitsAt(vertex + vertexNormal).w;
    return vec4(float(low & 0xFFFFu), float(low >> 16), float(high & 0xFFFFu), float(high >> 16)) * (1.0f / 65535.0f);
}

vec3 directionInWorld(int instance, vec3 direction) {
    int rows = instance + instanceToWorld;
    return vec3(dot(vec3(numbersAt(rows)), direction), dot(vec3(numbersAt(rows + 1)), direction),
                dot(vec3(numbersAt(rows + 2)), direction));
}

// Of unit length, or zero. The inverse transpose also keeps a mirrored instance's fronts outside.
vec3 normalInWorld(int instance, vec3 normal) {
    int rows = instance + instanceToMesh;
    return safeNormalize(vec3(numbersAt(rows)) * normal.x + vec3(numbersAt(rows + 1)) * normal.y +
                         vec3(numbersAt(rows + 2)) * normal.z);
}

// The probability per square metre that `pointOnEmitter` picks a point of the triangle with these edges.
float emitterDensityOf(int instance, int triangle, vec3 firstEdge, vec3 secondEdge) {
    float power = numbersAt(instance + instanceToWorld).w;
    if (power == 0.0f) return 0.0f;
    float share = numbersAt(integersAt(instance + instanceToWorld + 1).w + triangle).y;
    float area = 0.5f * length(cross(directionInWorld(instance, firstEdge), directionInWorld(instance, secondEdge)));
    return area > 0.0f ? power / numbersAt(sceneRecord() + scenePower).x * share / area : 0.0f;
}

RaySurface surfaceAt(RayHit hit, vec3 direction) {
    ivec4 links = integersAt(hit.instance + instanceLinks), corners = integersAt(links.z + hit.triangle);
    vec3 weights = vec3(1.0f - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics.x, hit.barycentrics.y);

    vec3 corner = positionOfVertex(corners.x);
    vec3 firstEdge = positionOfVertex(corners.y) - corner, secondEdge = positionOfVertex(corners.z) - corner;
    vec3 flatNormal = normalInWorld(hit.instance, safeNormalize(cross(firstEdge, secondEdge)));
    bool isFront = dot(flatNormal, direction) < 0.0f;
    if (!isFront) flatNormal = -flatNormal;
    if (dot(flatNormal, flatNormal) < 0.5f) flatNormal = -direction;
    vec3 normal = normalInWorld(hit.instance, normalOfVertex(corners.x) * weights.x +
                                                  normalOfVertex(corners.y) * weights.y +
                                                  normalOfVertex(corners.z) * weights.z);
    if (dot(normal, flatNormal) < 0.0f) normal = -normal;
    if (dot(normal, normal) < 0.5f) normal = flatNormal;

    int look = links.w, flags = integersAt(look + lookTile).w;
    Texel texel = texelAt(look, hit.triangle, corners, hit.barycentrics);
    vec4 tint = numbersAt(hit.instance + instanceTint);
    if ((links.y & instanceHasColors) != 0)
        tint *= colorOfVertex(corners.x) * weights.x + colorOfVertex(corners.y) * weights.y +
                colorOfVertex(corners.z) * weights.z;
    vec4 color = clamp(texel.color * tint, 0.0f, 1.0f);
    float alpha = (flags & lookBlends) != 0 ? color.w : 1.0f;
    bool isCutOut = (flags & lookCutsOut) != 0 && color.w < numbersAt(look + lookMapping).w;
    if (isCutOut || texel.finish.w < 0.5f) alpha = 0.0f;
    vec3 emissive = (flags & lookIsUnlit) != 0 ? texel.emissive * vec3(tint) : texel.emissive;

    vec4 volume = numbersAt(look + lookVolume);
    return RaySurface(normal, flatNormal, isFront, (flags & lookIsDoubleSided) != 0, vec3(color), alpha, texel.finish.x,
                      texel.finish.y, texel.finish.z, emissive, texel.passing.x, texel.passing.y, volume.w,
                      (flags & lookIsVolume) != 0, vec3(volume),
                      emitterDensityOf(hit.instance, hit.triangle, firstEdge, secondEdge));
}

bool hasEmitters() { return integersAt(sceneRecord() + sceneLinks).z > 0; }

// Which of `count` emitters or shares `random` falls on.
int chooseByShare(int first, int count, float random) {
    int low = 0, high = count - 1;
    while (low < high) {
        int middle = (low + high) >> 1;
        if (random < numbersAt(first + middle).x)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

// Picks a glowing triangle by its power with `random.x`, and a point on it with the other two. There must be emitters.
EmitterPoint pointOnEmitter(vec3 random) {
    const float belowOne = 0.99999994f;
    ivec4 scene = integersAt(sceneRecord() + sceneLinks);
    int emitter = scene.y + chooseByShare(scene.y, scene.z, min(random.x, belowOne));
    vec4 shares = numbersAt(emitter);
    int instance = integersAt(emitter).z;
    float within = clamp(1.0f - (shares.x - random.x) / shares.y, 0.0f, belowOne);
    int triangle = chooseByShare(integersAt(instance + instanceToWorld + 1).w, integersAt(emitter).w, within);

    float root = sqrt(random.y);
    vec2 barycentrics = vec2(1.0f - random.z, random.z) * root;
    ivec4 corners = integersAt(integersAt(instance + instanceLinks).z + triangle);
    vec3 corner = positionOfVertex(corners.x);
    vec3 inMesh = corner + (positionOfVertex(corners.y) - corner) * barycentrics.x +
                  (positionOfVertex(corners.z) - corner) * barycentrics.y;
    int rows = instance + instanceToMesh;
    vec3 origin = vec3(numbersAt(rows).w, numbersAt(rows + 1).w, numbersAt(rows + 2).w);

    RaySurface surface = surfaceAt(RayHit(0.0f, instance, triangle, barycentrics, false), vec3(0.0f, 0.0f, 1.0f));
    return EmitterPoint(origin + directionInWorld(instance, inMesh),
                        surface.isFront ? surface.flatNormal : -surface.flatNormal, surface.isDoubleSided,
                        surface.emissive * surface.alpha, surface.emitterDensity);
}
