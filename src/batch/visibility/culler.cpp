#include "batch/visibility/culler.hpp"

#include "batch/visibility/point_chooser.hpp"
#include "core/hash.hpp"
#include "core/hot_loop.hpp"
#include "core/prefetch.hpp"

#include <set>

namespace sheaf {
namespace {

using InstanceKey = InstanceStore::Key;
using Candidates = InstanceTree::Candidates;

/// Clusters are culled for instances whose sphere spans at least this share of the picture's height.
constexpr float smallestClustered = 0.25f;
constexpr std::ptrdiff_t fewestOrderedLeaves = 48;

/// The error, in metres, that a level of detail may have one metre from the eye.
float errorAtOneMeter(const Viewpoint& viewpoint) {
    if (viewpoint.forData) return 0;
    const CameraView& camera = viewpoint.camera;
    // In perspective, what lies in a corner of the picture is nearer along the view axis than its distance.
    const float corner = camera.isPerspective ? glm::length(glm::vec3(glm::max(-camera.low, camera.high), 1)) : 1;
    return camera.detailError * (camera.high.y - camera.low.y) / corner;
}

} // namespace

/// Turns candidates into items, and sums up what it has seen. This is the loop that a frame's CPU cost depends on.
class Culler::Collector {
public:
    Collector(Culler& culler, const ViewVolume& volume, VisibleSet& visible)
        : instances_(culler.instances_), parts_(culler.parts_), occlusion_(culler.occlusion_), volume_(volume),
          visible_(visible), errorAtOneMeter_(errorAtOneMeter(visible.viewpoint)) {}

    void collect(std::span<const Candidates> candidates) {
        Tally tally;
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            if (i + 1 < candidates.size())
                for (const std::uint32_t slot : candidates[i + 1].members) prefetch(&instances_.key(slot));
            add(candidates[i], tally);
        }
        findExactDepths();
        summarise(tally);
    }

private:
    static constexpr float huge = std::numeric_limits<float>::max();

    struct Tally {
        /// Around the spheres, in the view's axes.
        Float4 low{huge, huge, huge, huge}, high = -low;
        float farthest = -huge;
        std::uint64_t fingerprint = 0;
        /// The union of the bits of all that were found.
        unsigned queues = 0, traits = 0, missingTraits = 0, flags = 0;
    };

    void add(const Candidates& some, Tally& tally) {
        // This loop does not branch on the data, and fetches what the next one needs.
        std::array<std::uint32_t, InstanceTree::leafSize> inside;
        std::size_t count = 0;
        for (const std::uint32_t slot : some.members) {
            const InstanceKey& key = instances_.key(slot);
            prefetch(&parts_.info(key.part));
            inside[count] = slot;
            count += some.isWhollyInside || volume_.planes.touches(key.sphere);
        }
        std::array<VisibleItem, InstanceTree::leafSize> items;
        VisibleItem* end = items.data();
        for (const std::uint32_t slot : std::span(inside).first(count)) end += makeItem(slot, tally, *end);
        visible_.solid.insert(visible_.solid.end(), items.data(), end);
    }

    /// Returns whether `item` is a solid one to keep. A see-through one goes into its list at once.
    bool makeItem(std::uint32_t slot, Tally& tally, VisibleItem& item) {
        const InstanceKey& key = instances_.key(slot);
        const PartInfo& part = parts_.info(key.part);
        const Float4 offset = key.sphere - volume_.eye;
        const float radius = key.sphere[3], squaredDistance = dot3(offset, offset);
        if (!volume_.accepts(key, part, squaredDistance)) return false;
        const Float4 center = volume_.toView * offset;
        tally.farthest = std::max(tally.farthest, center[2] + radius);
        if (occlusion_.map() && part.has(PartInfo::CanBeHidden) && occlusion_.hides(volume_, key.sphere)) return false;

        tally.low = min4(tally.low, center - radius);
        tally.high = max4(tally.high, center + radius);
        tally.queues |= 1U << part.queue;
        tally.traits |= part.traits;
        tally.missingTraits |= ~unsigned{part.traits};
        tally.flags |= key.flags;
        const std::uint32_t group = levelOfDetail(key, part, squaredDistance);
        // A sum, since the tree's order means nothing.
        const bool catchesShadows = part.queue == static_cast<unsigned>(Queue::Underlay);
        if (volume_.isForShadows || catchesShadows) tally.fingerprint += fingerprintOf(slot, key, group);

        const std::uint32_t appearance = (key.flags & InstanceKey::HasAppearance) != 0 ? VisibleItem::hasAppearance : 0;
        item = {slot, {group, (key.flags & InstanceKey::Mirrored) != 0}, part.materialEntry | appearance, center[2]};
        if (part.queue < static_cast<unsigned>(Queue::Transmissive)) return true;
        visible_.seeThrough.push_back(item);
        return false;
    }

    /// The order of see-through items shows, so it comes from their exact positions.
    void findExactDepths() {
        constexpr std::size_t fetchedAhead = 16;
        const std::span<VisibleItem> items = visible_.seeThrough;
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (i + fetchedAhead < items.size()) {
                const auto& later = instances_.transform(items[i + fetchedAhead].slot);
                // Its two ends may lie in different cache lines.
                prefetch(&later);
                prefetch(&later.translation.z);
            }
            const InstanceKey& key = instances_.key(items[i].slot);
            if ((key.flags & InstanceKey::Deformed) != 0) continue;
            const glm::dvec3 center = instances_.transform(items[i].slot).apply(parts_.info(key.part).center);
            items[i].depth = (volume_.toView * toFloat4(center - visible_.viewpoint.origin))[2];
        }
    }

    /// The group to draw. It is the same in every list of a frame, so that a surface and its shadow have one shape.
    [[nodiscard]] std::uint32_t levelOfDetail(const InstanceKey& key, const PartInfo& part,
                                              float squaredDistance) const {
        const float radius = key.sphere[3], finestError = part.finestError * radius;
        // Squares spare most instances a root.
        const float squaredAllowance =
            errorAtOneMeter_ * errorAtOneMeter_ * (volume_.isPerspective ? squaredDistance : 1);
        if (!(finestError * finestError < squaredAllowance)) return part.group;
        const float nearest = volume_.isPerspective ? std::sqrt(squaredDistance) - radius : 1;
        return parts_.groupFor(key.part, errorAtOneMeter_ * nearest / radius);
    }

    /// Differs after anything that may give the instance another shadow. Its flags count its changes.
    [[nodiscard]] std::uint64_t fingerprintOf(std::uint32_t slot, const InstanceKey& key, std::uint32_t group) const {
        const std::uint64_t shape = mixHash(mixHash(slot, std::uint64_t{group} << 32), parts_.shapeStamp(key.part));
        return mixHash(shape, std::uint64_t{key.generation} << 32 | key.flags);
    }

    void summarise(const Tally& tally) {
        DrawList::Summary& summary = visible_.summary;
        summary = {.count = visible_.solid.size() + visible_.seeThrough.size(),
                   .fingerprint = tally.fingerprint,
                   .movesVertices = (tally.traits & PartInfo::MovesVertices) != 0,
                   .mayExceedBounds = (tally.missingTraits & PartInfo::CanBeHidden) != 0,
                   .hasOutlined = (tally.flags & InstanceKey::Outlined) != 0,
                   .hasLit = (tally.traits & PartInfo::IsLit) != 0,
                   .queues = tally.queues};
        if (summary.count == 0) return;
        const double rounding = volume_.rounding;
        summary.bounds = {glm::dvec3(tally.low[0], tally.low[1], tally.low[2]) - rounding,
                          glm::dvec3(tally.high[0], tally.high[1], tally.high[2]) + rounding};
        summary.farthest = occlusion_.withHiddenLeaves(volume_, tally.farthest) + rounding;
    }

    const InstanceStore& instances_;
    const PartTable& parts_;
    OcclusionCuller& occlusion_;
    const ViewVolume volume_;
    VisibleSet& visible_;
    const float errorAtOneMeter_;
};

void Culler::cull(const Viewpoint& viewpoint, const Options& options, VisibleSet& visible) {
    visible.viewpoint = viewpoint;
    visible.solid.clear();
    visible.seeThrough.clear();
    visible.cut.clear();
    visible.spans.clear();
    occlusion_.clear();

    const std::optional<PointSize>& largestPoint = parts_.largestPoint();
    const ViewVolume volume(largestPoint ? withRoomForPoints(viewpoint, *largestPoint) : viewpoint,
                            options.isWarmingUp);
    instances_.tree().find(volume.planes, candidates_);
    if (viewpoint.cullsHidden && !options.isWarmingUp) occlusion_.run(viewpoint, volume, candidates_);
    visible.isRoughlyInOrder = options.mayOrderRoughly && orderLeaves(volume);
    hotLoop([&] { Collector(*this, volume, visible).collect(candidates_); });
    if (options.isWarmingUp)
        keepOneOfEachBatch(visible);
    else if (parts_.hasClusters())
        cutClusters(volume, options.areRangesCheap, visible);
}

bool Culler::orderLeaves(const ViewVolume& volume) {
    // Loose instances come first, and have no order.
    const auto firstLeaf = std::ranges::find_if(candidates_, &Candidates::box);
    const std::ptrdiff_t loose = firstLeaf - candidates_.begin(), leaves = candidates_.end() - firstLeaf;
    if (leaves < fewestOrderedLeaves || loose >= leaves / 8) return false;
    for (Candidates& leaf : std::span(firstLeaf, candidates_.end()))
        leaf.depth = (volume.toView * (leaf.box->low + leaf.box->high))[2];
    std::ranges::sort(firstLeaf, candidates_.end(), {}, &Candidates::depth);
    return true;
}

void Culler::cutClusters(const ViewVolume& volume, bool areRangesCheap, VisibleSet& visible) const {
    const ClusterCuller culler(visible.viewpoint, occlusion_.map(), areRangesCheap);
    std::erase_if(visible.solid, [&](const VisibleItem& item) {
        const GroupShape& shape = batches_.shape(item.side.group());
        if (shape.clusters.empty()) return false;
        const Batch& batch = batches_.batchOf(item.side.group());
        const Float4& sphere = instances_.key(item.slot).sphere;
        const bool isLarge = volume.apparentSize(sphere[3], sphere - volume.eye, smallestClustered) != 0;
        if (!isLarge || !batch.technique->isRigid()) return false;

        const std::size_t first = visible.spans.size();
        culler.find(shape.clusters, shape.reach, instances_.transform(item.slot), batch.doubleSided, visible.spans);
        visible.cut.push_back({item, first, visible.spans.size() - first});
        return true;
    });
}

void Culler::keepOneOfEachBatch(VisibleSet& visible) const {
    std::set<const Batch*> seen;
    const auto isRepeat = [&](const VisibleItem& item) {
        return !seen.insert(&batches_.batchOf(item.side.group())).second;
    };
    std::erase_if(visible.solid, isRepeat);
    std::erase_if(visible.seeThrough, isRepeat);
}

} // namespace sheaf
