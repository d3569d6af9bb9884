// Finds what a ray hits, in the way that suits a GPU: one loop, and one word of stack for each level of the hierarchies.
// batch/rays/native_rays.cpp makes the same tests on the same records.

// A ray in the coordinates of the scene or of one mesh. Distances are the same in all of them.
struct Course {
    vec3 origin;
    vec3 direction;
    vec3 reciprocal;
    ivec3 isBackward; // 1 along each axis where it meets the high side of a box first.
    ivec3 axes;       // It runs most along the last.
    vec3 permutedOrigin;
    vec3 permutedDirection;
};

Course courseOf(vec3 origin, vec3 direction) {
    vec3 size = abs(direction);
    bvec3 isBackward = lessThan(direction, vec3(0.0));
    vec3 reciprocal = mix(vec3(1.0), vec3(-1.0), isBackward) / max(size, 1e-18);
    Course course = Course(origin, direction, reciprocal, ivec3(isBackward), ivec3(0, 1, 2), origin, direction);
    if (size.x >= size.y && size.x >= size.z)
        return Course(origin, direction, reciprocal, course.isBackward, ivec3(1, 2, 0), origin.yzx, direction.yzx);
    if (size.y >= size.z)
        return Course(origin, direction, reciprocal, course.isBackward, ivec3(2, 0, 1), origin.zxy, direction.zxy);
    return course;
}

// False for NaN too.
bool isTraceable(Course course) { return dot(abs(course.origin) + abs(course.direction), vec3(1.0)) < 1e18; }

// The lanes of a node whose boxes the ray meets: two bits each, the nearest lowest, and then a 1.
uint lanesMet(int node, Course course, float start, float end) {
    ivec3 near = node + ivec3(0, 2, 4) + course.isBackward, far = near ^ 1;
    vec4 enters = max(max((numbersAt(near.x) - course.origin.x) * course.reciprocal.x,
                          (numbersAt(near.y) - course.origin.y) * course.reciprocal.y),
                      max((numbersAt(near.z) - course.origin.z) * course.reciprocal.z, start));
    vec4 leaves = min(min((numbersAt(far.x) - course.origin.x) * course.reciprocal.x,
                          (numbersAt(far.y) - course.origin.y) * course.reciprocal.y),
                      min((numbersAt(far.z) - course.origin.z) * course.reciprocal.z, end));
    uvec4 isMet = uvec4(lessThanEqual(enters, leaves * boxSlack));
    // Positive floats sort as their bits do. The lowest two carry the lane, and misses come last.
    uvec4 keys = (floatBitsToUint(enters) & 0x7FFFFFFCu) | uvec4(0u, 1u, 2u, 3u) | (1u - isMet) << 31;
    keys = uvec4(min(keys.xz, keys.yw), max(keys.xz, keys.yw));
    keys = uvec4(min(keys.xz, keys.yw), max(keys.xz, keys.yw));
    keys = uvec4(keys.x, min(keys.y, keys.z), max(keys.y, keys.z), keys.w) & 3u;
    uint marker = 1u << 2u * (isMet.x + isMet.y + isMet.z + isMet.w);
    return ((keys.x | keys.y << 2 | keys.z << 4 | keys.w << 6) & (marker - 1u)) | marker;
}

// One corner of a packet's triangles, from the ray's origin along its axes.
mat3x4 cornersOf(int first, Course course) {
    return mat3x4(numbersAt(first + course.axes.x) - course.permutedOrigin.x,
                  numbersAt(first + course.axes.y) - course.permutedOrigin.y,
                  numbersAt(first + course.axes.z) - course.permutedOrigin.z);
}

// The same corners as seen along the ray, which passes through (0, 0).
mat2x4 seenAlong(mat3x4 corners, vec2 slope) {
    return mat2x4(corners[0] - slope.x * corners[2], corners[1] - slope.y * corners[2]);
}

// 1, 0 or -1 for the side of each edge that the ray passes. The products are compared, never subtracted, so that the
// two triangles at an edge agree even where a compiler fuses a multiplication with an addition.
vec4 sidesOf(mat2x4 from, mat2x4 to) {
    vec4 left = from[0] * to[1], right = from[1] * to[0];
    return vec4(greaterThan(left, right)) - vec4(lessThan(left, right));
}

// Returns `hit` unless one of the packet's triangles is nearer. This is Woop, Benthin and Wald's watertight test.
RayHit hitPacket(int packet, Course course, float start, RayHit hit, int instance, bool isSolid) {
    vec3 direction = course.permutedDirection;
    vec2 slope = direction.xy / direction.z;
    mat3x4 a = cornersOf(packet, course), b = cornersOf(packet + 3, course), c = cornersOf(packet + 6, course);
    mat2x4 seenA = seenAlong(a, slope), seenB = seenAlong(b, slope), seenC = seenAlong(c, slope);
    vec4 sidesA = sidesOf(seenB, seenC), sidesB = sidesOf(seenC, seenA), sidesC = sidesOf(seenA, seenB);
    vec4 isInside = abs(sidesA + sidesB + sidesC) - (abs(sidesA) + abs(sidesB) + abs(sidesC)) + 1.0;
    if (all(lessThan(isInside, vec4(0.5)))) return hit;

    // The distance comes from the plane, which is exact for a large floor.
    mat3x4 u = b - a, v = c - a;
    vec4 x = u[1] * v[2] - u[2] * v[1], y = u[2] * v[0] - u[0] * v[2], z = u[0] * v[1] - u[1] * v[0];
    vec4 distances = (x * a[0] + y * a[1] + z * a[2]) / (x * direction.x + y * direction.y + z * direction.z);
    vec4 weightsA = abs(seenB[0] * seenC[1] - seenB[1] * seenC[0]);
    vec4 weightsB = abs(seenC[0] * seenA[1] - seenC[1] * seenA[0]);
    vec4 weightsC = abs(seenA[0] * seenB[1] - seenA[1] * seenB[0]);
    vec4 totals = weightsA + weightsB + weightsC;
    ivec4 triangles = integersAt(packet + packetTriangles);
    for (int lane = 0; lane < 4; ++lane) {
        if (isInside[lane] > 0.5 && totals[lane] > 0.0 && distances[lane] > start && distances[lane] < hit.distance)
            hit = RayHit(distances[lane], instance, triangles[lane], vec2(weightsB[lane], weightsC[lane]) / totals[lane],
                         isSolid);
    }
    return hit;
}

Course courseInMesh(int instance, Ray ray) {
    int rows = instance + instanceToMesh;
    vec4 x = numbersAt(rows), y = numbersAt(rows + 1), z = numbersAt(rows + 2);
    mat3 toMesh = mat3(x.xyz, y.xyz, z.xyz);
    return courseOf((ray.origin - vec3(x.w, y.w, z.w)) * toMesh, ray.direction * toMesh);
}

// A plain ray gives the nearest hit. A shadow ray passes through instances that cast no shadow, and gives any solid
// hit, or else the nearest.
RayHit traceRay(Ray ray, bool isShadowRay) {
    RayHit hit = RayHit(ray.end, -1, 0, vec2(0.0), false);
    Course course = courseOf(ray.origin, ray.direction);
    // Each word is a node's index in eighths, and in its lowest seven bits the lanes that are left.
    uint stack[2 * deepestHierarchy];
    int depth = 0, link = integersAt(sceneRecord() + sceneLinks).x;
    // The instance that the ray is in, and the depth at which it entered.
    int instance = -1, instanceDepth = 0;
    bool isSolid = false, isDone = !isTraceable(course);
    while (!isDone) {
        int node = link;
        uint lanes = 1u;
        if (link < 0 && instance < 0) {
            ivec4 links = integersAt(~link + instanceLinks);
            instance = ~link;
            instanceDepth = depth;
            isSolid = (links.y & instanceIsSolid) != 0;
            course = courseInMesh(instance, ray);
            bool isSkipped = !isTraceable(course) || (isShadowRay && (links.y & instanceCastsShadow) == 0);
            node = link = isSkipped ? noLink : links.x;
        }
        if (link > 0) lanes = lanesMet(node, course, ray.start, hit.distance);
        if (link < 0) hit = hitPacket(~link, course, ray.start, hit, instance, isSolid);

        if (lanes == 1u) {
            isDone = depth == 0 || (isShadowRay && hit.isSolid);
            if (instance >= 0 && depth == instanceDepth) {
                instance = -1;
                course = courseOf(ray.origin, ray.direction);
            }
            depth = max(depth - 1, 0);
            node = isDone ? 0 : int(stack[depth] >> 7) * nodeEntries;
            lanes = isDone ? 4u : stack[depth] & 127u;
        }
        ivec4 links = integersAt(node + nodeLinks);
        ivec2 pair = (lanes & 2u) != 0u ? links.zw : links.xy;
        link = (lanes & 1u) != 0u ? pair.y : pair.x;
        if (lanes >= 16u) stack[depth++] = uint(node / nodeEntries) << 7 | lanes >> 2;
    }
    return hit;
}
