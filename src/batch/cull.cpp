#include "batch/list_state.hpp"
#include "core/hash.hpp"
#include "core/hot_loop.hpp"
#include "core/prefetch.hpp"

#include <set>

namespace sheaf {
namespace {

using InstanceKey = InstanceStore::Key;
using Item = DrawList::State::Item;

/// An occluder's sphere spans at least this share of the picture's height.
constexpr float smallestOccluder = 0.12f;
/// Drawing occluders may take this many cells for each triangle that they might hide.
constexpr std::size_t cellsPerTriangle = 1, mostOccluderCells = 100'000;

/// Clusters are culled for instances whose sphere spans at least this share of the picture's height.
constexpr float smallestClustered = 0.25f;

/// The planes in world space, moved outwards by what rounding to floats can lose.
PlaneSet worldPlanes(const Viewpoint& viewpoint) {
    std::array<glm::vec4, 6> planes = viewpoint.planes;
    const double rounding = glm::length(viewpoint.origin) * 0x1p-21;
    for (glm::vec4& plane : planes)
        plane.w = static_cast<float>(plane.w - glm::dot(glm::dvec3(plane), viewpoint.origin) + rounding);
    return PlaneSet(planes);
}

std::uint32_t requiredFlags(Selection selection) {
    constexpr std::array<std::uint32_t, 3> flags{InstanceKey::InUse, InstanceKey::CastsShadow, InstanceKey::Outlined};
    return flags[static_cast<int>(selection)];
}

/// One cull: from the bunches of the tree that are in view, to the items of a list.
class Culler {
public:
    Culler(DrawList::State& list, const Viewpoint& viewpoint, const InstanceStore& instances, PartTable& parts,
           bool findsAll)
        : list_(list), viewpoint_(viewpoint), instances_(instances), parts_(parts),
          planes_(findsAll ? PlaneSet({}) : worldPlanes(viewpoint)), toView_(toViewAxes(viewpoint)),
          eye_(toFloat4(viewpoint.origin)), required_(requiredFlags(viewpoint.selection)),
          layers_(findsAll ? ~0U : viewpoint.layers), isForShadows_(viewpoint.selection == Selection::ShadowCasters),
          isPerspective_(viewpoint.camera.isPerspective), distanceScale_(findsAll ? 0 : 1),
          rounding_(static_cast<float>(glm::length(viewpoint.origin) * 0x1p-22)) {
        const CameraView& camera = viewpoint.camera;
        // In perspective, what lies in a corner of the picture is nearer along the view axis than its distance.
        const float corner = isPerspective_ ? glm::length(glm::vec3(glm::max(-camera.low, camera.high), 1)) : 1;
        errorAtOneMeter_ = viewpoint.forData ? 0 : camera.detailError * (camera.high.y - camera.low.y) / corner;
        instances.tree().find(planes_, list.bunches);
        list.hiddenBunches.clear();
    }

    void drawOccluders(const GpuLibrary& library) {
        hotLoop([&] { findOccluders(); });
        if (list_.occluders.empty()) return;
        const std::size_t budget = std::min(estimateTriangles(library) * cellsPerTriangle, mostOccluderCells);
        if (budget < mostOccluderCells / 10) return;

        const glm::mat3 toView = toViewAxes(viewpoint_);
        std::ranges::sort(list_.occluders, std::greater());
        std::size_t work = 0;
        for (const auto& [size, slot] : list_.occluders) {
            const InstanceKey& key = instances_.key(slot);
            if (work > budget) break;
            if (hides_ && isHidden(key.sphere)) continue;
            const Occluder& occluder = parts_.occluder(key.part);
            if (occluder.triangles.empty()) continue;
            if (!std::exchange(hides_, true)) list_.occlusion.begin(viewpoint_.camera);
            const Transform& world = instances_.transform(slot);
            work += list_.occlusion.add(occluder, toView * world.basis,
                                        toView * glm::vec3(world.translation - viewpoint_.origin),
                                        (key.flags & InstanceKey::Mirrored) != 0,
                                        library.groupInfos[parts_.info(key.part).group].batch->doubleSided);
        }
        if (!hides_ || !parts_.canAllBeHidden()) return;
        std::erase_if(list_.bunches, [&](const SphereTree::Bunch& bunch) {
            if (!bunch.box || !isHidden(*bunch.box)) return false;
            const auto [center, halfSize] = inView(*bunch.box);
            list_.hiddenBunches.emplace_back(bunch).depth = center[2] + halfSize[2];
            return true;
        });
    }

    /// Among thousands of instances, the order of the leaves is as good as that of each one, and far cheaper.
    void orderBunches() {
        const auto firstLeaf = std::ranges::find_if(list_.bunches, &SphereTree::Bunch::box);
        const auto leaves = list_.bunches.end() - firstLeaf;
        list_.isRoughlyInOrder = leaves >= 48 && firstLeaf - list_.bunches.begin() < leaves / 8;
        if (!list_.isRoughlyInOrder) return;
        for (SphereTree::Bunch& leaf : std::span(firstLeaf, list_.bunches.end()))
            leaf.depth = (toView_ * (leaf.box->low + leaf.box->high))[2];
        std::ranges::sort(firstLeaf, list_.bunches.end(), {}, &SphereTree::Bunch::depth);
    }

    void collect() {
        Tally tally;
        const std::span<const SphereTree::Bunch> bunches = list_.bunches;
        for (std::size_t b = 0; b < bunches.size(); ++b) {
            if (b + 1 < bunches.size())
                for (const std::uint32_t slot : bunches[b + 1].members) prefetch(&instances_.key(slot));
            // This loop does not branch on the data, and fetches what the next one needs.
            std::array<std::uint32_t, SphereTree::leafSize> inside;
            std::size_t count = 0;
            for (const std::uint32_t slot : bunches[b].members) {
                const InstanceKey& key = instances_.key(slot);
                prefetch(&parts_.info(key.part));
                inside[count] = slot;
                count += bunches[b].isWhollyInside || planes_.touches(key.sphere);
            }
            std::array<Item, SphereTree::leafSize> items;
            Item* end = items.data();
            for (const std::uint32_t slot : std::span(inside).first(count)) end += makeItem(slot, tally, *end);
            list_.free.insert(list_.free.end(), items.data(), end);
        }

        DrawList::Summary& summary = list_.summary = {.count = list_.free.size() + list_.ordered.size(),
                                                      .fingerprint = tally.fingerprint,
                                                      .movesVertices = (tally.traits & PartInfo::MovesVertices) != 0,
                                                      .hasOutlined = (tally.flags & InstanceKey::Outlined) != 0,
                                                      .queues = tally.queues};
        if (summary.count == 0) return;
        summary.bounds = {glm::dvec3(tally.low[0], tally.low[1], tally.low[2]) - double{rounding_},
                          glm::dvec3(tally.high[0], tally.high[1], tally.high[2]) + double{rounding_}};
        summary.farthest = double{withHiddenBunches(tally.farthest)} + rounding_;
    }

    /// Takes large instances out of `free`, and finds the spans of each that may show.
    void cutClusters(const GpuLibrary& library) {
        const ClusterCuller culler(viewpoint_, hides_ ? &list_.occlusion : nullptr,
                                   library.renderer.capabilities().multiDraw);
        std::erase_if(list_.free, [&](const Item& item) {
            const Group::Shape& shape = library.groupShapes[item.side / 2];
            if (shape.clusters.empty()) return false;
            const Batch& batch = *library.groupInfos[item.side / 2].batch;
            const Float4& sphere = instances_.key(item.slot).sphere;
            if (!batch.technique->isRigid() || apparentSize(sphere[3], sphere - eye_, smallestClustered) == 0)
                return false;
            const std::size_t first = list_.spans.size();
            culler.find(shape.clusters, shape.reach, instances_.transform(item.slot), batch.doubleSided, list_.spans);
            list_.cut.push_back({item, first, list_.spans.size() - first});
            return true;
        });
    }

private:
    static constexpr float huge = std::numeric_limits<float>::max();

    struct Tally {
        Float4 low{huge, huge, huge, huge}, high = -low;
        float farthest = -huge;
        std::uint64_t fingerprint = 0;
        unsigned queues = 0, traits = 0, flags = 0;
    };

    [[nodiscard]] bool isDrawn(const InstanceKey& key, const PartInfo& part, float squaredDistance) const {
        return (key.layers & layers_) != 0 && (key.flags & required_) != 0 &&
               squaredDistance * distanceScale_ <= part.squaredDrawDistance &&
               (!isForShadows_ || part.has(PartInfo::CastsShadow));
    }
    [[nodiscard]] bool isHidden(const Float4& sphere) const {
        return list_.occlusion.hides(toView_ * (sphere - eye_), Float4{1, 1, 1, 1} * (sphere[3] + rounding_));
    }
    [[nodiscard]] bool isHidden(const SphereTree::Box& box) const {
        const auto [center, halfSize] = inView(box);
        return list_.occlusion.hides(center, halfSize);
    }
    /// The centre and half the size of a box along the view's axes that holds `box`.
    [[nodiscard]] std::pair<Float4, Float4> inView(const SphereTree::Box& box) const {
        return {toView_ * ((box.low + box.high) * 0.5f - eye_),
                toView_.absolute() * ((box.high - box.low) * 0.5f) + rounding_};
    }

    /// Extends a depth to their instances. Only the few bunches that reach farthest are opened.
    [[nodiscard]] float withHiddenBunches(float farthest) {
        std::ranges::sort(list_.hiddenBunches, std::greater(), &SphereTree::Bunch::depth);
        for (const SphereTree::Bunch& bunch : list_.hiddenBunches) {
            if (bunch.depth < farthest) break;
            for (const std::uint32_t slot : bunch.members) {
                const InstanceKey& key = instances_.key(slot);
                const Float4 offset = key.sphere - eye_;
                if (planes_.touches(key.sphere) && isDrawn(key, parts_.info(key.part), dot3(offset, offset)))
                    farthest = std::max(farthest, (toView_ * offset)[2] + key.sphere[3]);
            }
        }
        return farthest;
    }

    /// Squared, and 0 if the sphere spans less than `smallest` of the picture's height.
    [[nodiscard]] float apparentSize(float radius, const Float4& offset, float smallest) const {
        const float slope = smallest * (viewpoint_.camera.high.y - viewpoint_.camera.low.y) / 2;
        const float squaredDistance = isPerspective_ ? dot3(offset, offset) : 1;
        return radius * radius > slope * slope * squaredDistance ? radius * radius / squaredDistance : 0;
    }

    void findOccluders() {
        list_.occluders.clear();
        for (const auto& [members, box, isWhollyInside, depth] : list_.bunches) {
            if (box && apparentSize(box->high[3], min4(max4(eye_, box->low), box->high) - eye_, smallestOccluder) == 0)
                continue;
            for (const std::uint32_t slot : members) {
                const InstanceKey& key = instances_.key(slot);
                const Float4 offset = key.sphere - eye_;
                const float size = apparentSize(key.sphere[3], offset, smallestOccluder);
                if (size > 0 && planes_.touches(key.sphere) && parts_.info(key.part).has(PartInfo::Occludes) &&
                    isDrawn(key, parts_.info(key.part), dot3(offset, offset)))
                    list_.occluders.emplace_back(size, slot);
            }
        }
    }

    /// From a sample of the instances in view. It is 0 for a few objects, which cost less to draw than to test.
    [[nodiscard]] std::size_t estimateTriangles(const GpuLibrary& library) const {
        std::size_t count = 0, indices = 0, next = 0;
        for (const SphereTree::Bunch& bunch : list_.bunches) count += bunch.members.size();
        const std::size_t stride = 1 + count / 64;
        for (const SphereTree::Bunch& bunch : list_.bunches) {
            for (; next < bunch.members.size(); next += stride) {
                const InstanceKey& key = instances_.key(bunch.members[next]);
                if (const PartInfo& part = parts_.info(key.part); isDrawn(key, part, 0))
                    indices += library.groupInfos[part.group].indexCount;
            }
            next -= bunch.members.size();
        }
        return count < 16 ? 0 : indices * stride / 3;
    }

    /// Returns whether the instance is drawn, in any order.
    bool makeItem(std::uint32_t slot, Tally& tally, Item& item) {
        const InstanceKey& key = instances_.key(slot);
        const PartInfo& part = parts_.info(key.part);
        const Float4 offset = key.sphere - eye_;
        const float radius = key.sphere[3], squaredDistance = dot3(offset, offset);
        if (!isDrawn(key, part, squaredDistance)) return false;
        const Float4 center = toView_ * offset;
        tally.farthest = std::max(tally.farthest, center[2] + radius);
        if (hides_ && part.has(PartInfo::CanBeHidden) && isHidden(key.sphere)) return false;

        tally.low = min4(tally.low, center - radius);
        tally.high = max4(tally.high, center + radius);
        tally.queues |= 1U << part.queue;
        tally.traits |= part.traits;
        tally.flags |= key.flags;

        // The same in every list of a frame, so that a surface and its shadow have one shape.
        std::uint32_t group = part.group;
        if (const float finest = part.finestError * radius;
            finest * finest < errorAtOneMeter_ * errorAtOneMeter_ * (isPerspective_ ? squaredDistance : 1))
            group = parts_.groupFor(key.part, errorAtOneMeter_ *
                                                  (isPerspective_ ? std::sqrt(squaredDistance) - radius : 1) / radius);
        // A sum, since the tree's order means nothing.
        if (isForShadows_)
            tally.fingerprint +=
                mixHash(mixHash(mixHash(slot, std::uint64_t{group} << 32), parts_.shapeStamp(key.part)),
                        std::uint64_t{key.generation} << 32 | key.flags);

        item = {slot, 2 * group + ((key.flags & InstanceKey::Mirrored) != 0),
                part.materialEntry | (key.flags & InstanceKey::HasAppearance ? DrawList::State::hasAppearance : 0),
                center[2]};
        if (part.queue < static_cast<unsigned>(Queue::Transmissive)) return true;
        // The order shows, so it comes from the exact position.
        if ((key.flags & InstanceKey::Deformed) == 0)
            item.depth = (toView_ * toFloat4(instances_.transform(slot).apply(part.center) - viewpoint_.origin))[2];
        list_.ordered.push_back(item);
        return false;
    }

    DrawList::State& list_;
    const Viewpoint& viewpoint_;
    const InstanceStore& instances_;
    PartTable& parts_;
    PlaneSet planes_;
    Basis4 toView_;
    Float4 eye_;
    std::uint32_t required_, layers_;
    bool isForShadows_, isPerspective_, hides_ = false;
    float distanceScale_, rounding_, errorAtOneMeter_;
};

} // namespace

void DrawList::State::cull(const Viewpoint& viewpoint, const InstanceStore& instances, PartTable& parts,
                           const GpuLibrary& library, bool findsAll) {
    origin = viewpoint.origin;
    source = &instances;
    isForData = viewpoint.forData;
    isPrepared = false;
    free.clear();
    ordered.clear();
    cut.clear();
    spans.clear();

    Culler culler(*this, viewpoint, instances, parts, findsAll);
    if (viewpoint.cullsHidden && !findsAll) culler.drawOccluders(library);
    // The sieve hides more when each instance is in its place.
    if (library.canSift())
        isRoughlyInOrder = false;
    else
        culler.orderBunches();
    hotLoop([&] { culler.collect(); });
    if (parts.hasClusters() && !findsAll) culler.cutClusters(library);
}

void DrawList::State::keepOneOfEachBatch(const GpuLibrary& library) {
    std::set<const Batch*> seen;
    for (std::vector<Item>* list : {&free, &ordered})
        std::erase_if(*list,
                      [&](const Item& item) { return !seen.insert(library.groupInfos[item.side / 2].batch).second; });
    // No real frame may take what this one drew for its own.
    summary.fingerprint = ~summary.fingerprint;
}

} // namespace sheaf
