#include "batch/rays/native_rays.hpp"

#include "batch/rays/ray_scene.hpp"
#include "batch/rays/table_reader.hpp"
#include "core/hot_loop.hpp"

// shaders/rays/traversal.glsl makes the same tests on the same records.
namespace sheaf::rays {
namespace {

/// One bit for each lane where `a <= b`.
unsigned lanesAtMost(const Float4& a, const Float4& b) {
#if defined(SHEAF_HAS_VECTORS) && defined(__SSE__)
    return static_cast<unsigned>(__builtin_ia32_movmskps(std::bit_cast<Float4>(a <= b)));
#else
    return unsigned{a[0] <= b[0]} | unsigned{a[1] <= b[1]} << 1 | unsigned{a[2] <= b[2]} << 2 |
           unsigned{a[3] <= b[3]} << 3;
#endif
}

Float4 allLanes(float number) {
    return Float4{number, number, number, number};
}

/// Takes the lowest bit out of `lanes`, and returns its number.
int takeLane(unsigned& lanes) {
    const int lane = std::countr_zero(lanes);
    lanes &= lanes - 1;
    return lane;
}

/// X, Y and Z, turned so that the last is the one that `direction` runs most along.
ivec3 axesAlong(const Float4& direction) {
    // By whether X is at least Y, Y at least Z, and Z at least X. A table spares a branch that cannot be predicted.
    static constexpr std::array<std::array<int, 3>, 8> turns{
        {{1, 2, 0}, {1, 2, 0}, {2, 0, 1}, {1, 2, 0}, {0, 1, 2}, {0, 1, 2}, {2, 0, 1}, {1, 2, 0}}};
    const Float4 size = abs4(direction);
    const std::array<int, 3>& turn = turns[lanesAtMost(pick<1, 2, 0, 3>(size, size), size) & 7];
    return {turn[0], turn[1], turn[2]};
}

/// Four points or directions, one in each lane.
struct Vectors {
    Float4 x, y, z;

    friend Vectors operator-(const Vectors& a, const Vectors& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
};

/// A ray in the coordinates of the scene or of one mesh. Distances are the same in all of them.
class Course {
public:
    Course(const Float4& origin, const Float4& direction) : origin_(origin), direction_(direction) {
        const Float4 least = allLanes(1e-18f), size = abs4(direction);
        Float4 safe = direction;
        for (unsigned tiny = lanesAtMost(size, least) & 7; tiny != 0;) safe[takeLane(tiny)] = least[0];
        safe[3] = 1;
        reciprocal_ = 1.f / safe;
        slackReciprocal_ = boxSlack / safe;
        const unsigned isBackward = lanesAtMost(safe, Float4{});
        nearX_ = isBackward & 1;
        nearY_ = 2 + (isBackward >> 1 & 1);
        nearZ_ = 4 + (isBackward >> 2 & 1);
        isTraceable_ = (lanesAtMost(abs4(origin) + size, allLanes(1e18f)) & 7) == 7;
    }

    /// False for NaN too.
    [[nodiscard]] bool isTraceable() const { return isTraceable_; }

    /// Returns one bit for each box of the node that it meets, and sets the distances at which it does.
    unsigned meetBoxes(const Entry* node, float start, float end, Float4& enters) const {
        const auto entering = [&](unsigned nearSides, int axis) {
            return (node[nearSides].lanes() - origin_[axis]) * reciprocal_[axis];
        };
        const auto leaving = [&](unsigned nearSides, int axis) {
            return (node[nearSides ^ 1].lanes() - origin_[axis]) * slackReciprocal_[axis];
        };
        enters = max4(max4(entering(nearX_, 0), entering(nearY_, 1)), max4(entering(nearZ_, 2), allLanes(start)));
        const Float4 leaves =
            min4(min4(leaving(nearX_, 0), leaving(nearY_, 1)), min4(leaving(nearZ_, 2), allLanes(end * boxSlack)));
        return lanesAtMost(enters, leaves);
    }

    /// Returns whether one of the packet's triangles is nearer than `hit`, which then has its distance, number and
    /// barycentrics. This is Woop, Benthin and Wald's watertight test.
    bool hitPacket(const Entry* packet, float start, RayHit& hit) const {
        const ivec3 axes = axesAlong(direction_);
        const int x = axes.x, y = axes.y, z = axes.z;
        const auto cornersAt = [&](const Entry* first) {
            return Vectors{first[x].lanes() - origin_[x], first[y].lanes() - origin_[y], first[z].lanes() - origin_[z]};
        };
        const Vectors a = cornersAt(packet), b = cornersAt(packet + 3), c = cornersAt(packet + 6);
        const float slopeX = direction_[x] * reciprocal_[z], slopeY = direction_[y] * reciprocal_[z];
        const Float4 ax = a.x - slopeX * a.z, bx = b.x - slopeX * b.z, cx = c.x - slopeX * c.z;
        const Float4 ay = a.y - slopeY * a.z, by = b.y - slopeY * b.z, cy = c.y - slopeY * c.z;
        // The products are compared, never subtracted, so that the two triangles at an edge agree even where a compiler
        // fuses a multiplication with an addition.
        const Vectors left{bx * cy, cx * ay, ax * by}, right{by * cx, cy * ax, ay * bx};
        const auto allAtMost = [](const Vectors& one, const Vectors& other) {
            return lanesAtMost(one.x, other.x) & lanesAtMost(one.y, other.y) & lanesAtMost(one.z, other.z);
        };
        unsigned lanes = allAtMost(left, right) ^ allAtMost(right, left);
        if (lanes == 0) return false;

        // The distance comes from the plane, which is exact for a large floor.
        const Vectors u = b - a, v = c - a;
        const Vectors normal{u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
        const Float4 distances = (normal.x * a.x + normal.y * a.y + normal.z * a.z) /
                                 (normal.x * direction_[x] + normal.y * direction_[y] + normal.z * direction_[z]);
        lanes &= ~lanesAtMost(distances, allLanes(start)) & lanesAtMost(distances, allLanes(hit.distance));
        if (lanes == 0) return false;

        int nearest = takeLane(lanes);
        while (lanes != 0)
            if (const int lane = takeLane(lanes); distances[lane] < distances[nearest]) nearest = lane;
        const Vectors areas = left - right;
        const vec3 weights = abs(vec3(areas.x[nearest], areas.y[nearest], areas.z[nearest]));
        hit.distance = distances[nearest];
        hit.triangle = packet[packetTriangles].integer(nearest);
        hit.barycentrics = vec2(weights.y, weights.z) / std::max(weights.x + weights.y + weights.z, 1e-37f);
        return true;
    }

    [[nodiscard]] Course inMesh(const Entry* instance) const {
        const Entry* rows = instance + instanceToMesh;
        const Basis4 byRows(rows[0].lanes(), rows[1].lanes(), rows[2].lanes());
        const Basis4 toMesh = byRows.transposed();
        const Float4 meshOrigin = pick<0, 1, 7, 7>(pick<3, 7, 3, 7>(byRows.x, byRows.y), byRows.z);
        return {toMesh * (origin_ - meshOrigin), toMesh * direction_};
    }

private:
    Float4 origin_, direction_, reciprocal_, slackReciprocal_;
    /// The entries of a node with the sides that it meets first.
    unsigned nearX_, nearY_, nearZ_;
    bool isTraceable_;
};

struct Branch {
    int link;
    float distance;
};

/// Returns the link to follow first among a node's `lanes`, and puts the others on the stack.
template <bool NearestFirst>
int pushBranches(const Entry* node, unsigned lanes, const Float4& distances, Branch*& top) {
    const auto branchIn = [&](int lane) { return Branch{node[nodeLinks].integer(lane), distances[lane]}; };
    Branch first = branchIn(takeLane(lanes));
    for (const Branch* const bottom = top; lanes != 0;) {
        Branch other = branchIn(takeLane(lanes));
        Branch* place = top++;
        if constexpr (NearestFirst) {
            if (other.distance < first.distance) std::swap(other, first);
            for (; place != bottom && place[-1].distance < other.distance; --place) *place = place[-1];
        }
        *place = other;
    }
    return first.link;
}

/// Calls `visit` for each leaf below `link` that the ray may reach before `end`. `visit` may lower `end`, and returns
/// whether to stop, which this then does too.
template <bool NearestFirst, class Visit>
bool walk(const Entry* entries, int link, const Course& course, float start, const float& end, const Visit& visit) {
    std::array<Branch, 3 * deepestHierarchy + 1> stack;
    Branch* top = stack.data();
    while (true) {
        if (link < 0) {
            if (visit(~link)) return true;
        } else {
            const Entry* node = entries + link;
            Float4 enters;
            if (unsigned lanes = course.meetBoxes(node, start, end, enters); lanes != 0) {
                link = pushBranches<NearestFirst>(node, lanes, enters, top);
                continue;
            }
        }
        do {
            if (top == stack.data()) return false;
            --top;
        } while (top->distance > end * boxSlack);
        link = top->link;
    }
}

/// Most shadow rays hit nothing or stop at any hit, so sorting boxes for them costs more than it saves.
template <bool IsShadowRay>
RayHit trace(const Entry* entries, int root, const Ray& ray) {
    RayHit hit{ray.end, -1, 0, vec2(0), false};
    const Course inScene(Float4{ray.origin.x, ray.origin.y, ray.origin.z, 0},
                         Float4{ray.direction.x, ray.direction.y, ray.direction.z, 0});
    if (!inScene.isTraceable() || !(ray.start <= ray.end)) return hit;
    walk<!IsShadowRay>(entries, root, inScene, ray.start, hit.distance, [&](int instance) {
        const Entry& links = entries[instance + instanceLinks];
        const int flags = links.integer(1);
        if (IsShadowRay && (flags & instanceCastsShadow) == 0) return false;
        const Course course = inScene.inMesh(entries + instance);
        if (!course.isTraceable()) return false;
        return walk<!IsShadowRay>(entries, links.integer(0), course, ray.start, hit.distance, [&](int packet) {
            if (!course.hitPacket(entries + packet, ray.start, hit)) return false;
            hit.instance = instance;
            hit.isSolid = (flags & instanceIsSolid) != 0;
            return IsShadowRay && hit.isSolid;
        });
    });
    return hit;
}

} // namespace

NativeRays::NativeRays(const RayScene& scene) : entries_(scene.entries()), scene_(scene.record()) {}

RayHit NativeRays::traceRay(const Ray& ray, bool isShadowRay) const {
    const int root = entries_[scene_ + sceneLinks].integer(0);
    if (isShadowRay) return hotLoop([&] { return trace<true>(entries_, root, ray); });
    return hotLoop([&] { return trace<false>(entries_, root, ray); });
}

RaySurface NativeRays::surfaceAt(const RayHit& hit, const vec3& direction) const {
    return hotLoop([&] { return TableReader(entries_, scene_).surfaceAt(hit, direction); });
}

EmitterPoint NativeRays::pointOnEmitter(const vec3& random) const {
    return hotLoop([&] { return TableReader(entries_, scene_).pointOnEmitter(random); });
}

} // namespace sheaf::rays
