#include "batch/submission/draw_order.hpp"

#include "batch/programs/gpu_instance.hpp"

#include <algorithm>
#include <numeric>

namespace sheaf {
namespace {

constexpr std::uint32_t depthBuckets = 256;

/// Calls `place(i, position)` for each `i` below `count`, with positions in stable order of `bucketOf(i)`.
template <class BucketOf, class Place>
void countingSort(std::size_t count, std::size_t buckets, std::vector<std::uint32_t>& starts, BucketOf bucketOf,
                  Place place) {
    starts.assign(buckets + 1, 0);
    for (std::uint32_t i = 0; i < count; ++i) ++starts[bucketOf(i) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::uint32_t i = 0; i < count; ++i) place(i, starts[bucketOf(i)]++);
}

std::size_t countSlices(DrawOrder::Slicing slicing, std::size_t instances) {
    constexpr std::size_t mostCoarseSlices = 4, fewestInCoarseSlice = 256, inFineSlice = 32;
    if (slicing == DrawOrder::Slicing::None) return 1;
    if (slicing == DrawOrder::Slicing::Fine) return std::max<std::size_t>(instances / inFineSlice, 1);
    return std::clamp<std::size_t>(instances / fewestInCoarseSlice, 1, mostCoarseSlices);
}

/// Such an instance is drawn twice, its far side first. The shader tells the sides apart, so the batch holds.
bool isSeeThroughShell(const Batch& batch) {
    const MaterialTraits& traits = batch.technique->traits();
    return batch.queue == Queue::Blended && traits.blends && traits.isDoubleSided && !traits.isPlain &&
           batch.topology == Topology::Triangles;
}

} // namespace

void DrawOrder::arrange(const VisibleSet& visible, BatchTable& batches, Slicing slicing) {
    ranges_.clear();
    rangeGroups_.clear();
    draws_.clear();
    items_.resize(visible.cut.size() + visible.solid.size());
    batches.rankBatches();
    arrangeCut(visible, batches);
    arrangeSolid(visible, batches, slicing);
    arrangeSeeThrough(visible, batches);
    if (!batches.hasUnusualKinds()) return;
    std::ranges::sort(draws_, {}, [](const Draw& draw) {
        const PartKind& kind = draw.batch->kind;
        const bool showsThrough = (kind.traits & PartKind::SkipsDepthTest) != 0;
        return std::tuple(std::max(kind.queue, Queue::Masked), kind.order, showsThrough, draw.firstRange);
    });
}

// They come first, since they are large and so hide the most.
void DrawOrder::arrangeCut(const VisibleSet& visible, const BatchTable& batches) {
    sortedCut_.assign(visible.cut.begin(), visible.cut.end());
    std::ranges::sort(sortedCut_, {}, [&](const VisibleSet::CutItem& cut) {
        return std::tuple(batches.batchOf(cut.item.side.group()).rank, cut.item.side.isMirrored(), cut.item.depth);
    });
    constexpr std::uint32_t indicesPerCluster = 3 * Cluster::triangles;
    for (std::uint32_t i = 0; i < sortedCut_.size(); ++i) {
        const VisibleSet::CutItem& cut = sortedCut_[i];
        items_[i] = cut.item;
        for (const ClusterSpan& span : std::span(visible.spans).subspan(cut.firstSpan, cut.spanCount)) {
            addRange(batches, cut.item.side, i, 1);
            DrawRange& range = ranges_.back();
            const std::uint32_t skipped = span.first * indicesPerCluster;
            range.first += skipped;
            // The last cluster may be short.
            range.count = std::min(range.count - skipped, span.count * indicesPerCluster);
        }
    }
}

std::span<const VisibleItem> DrawOrder::sortByDepth(const VisibleSet& visible) {
    const std::span<const VisibleItem> items = visible.solid;
    const Bounds& bounds = visible.summary.bounds;
    const auto nearest = static_cast<float>(bounds.min.z);
    const auto scale = static_cast<float>((depthBuckets - 1) / std::max(bounds.size().z, 1e-30));
    const auto bucketOf = [&](std::uint32_t i) {
        return std::min(static_cast<std::uint32_t>((items[i].depth - nearest) * scale), depthBuckets - 1);
    };
    sortedItems_.resize(items.size());
    countingSort(items.size(), depthBuckets, bucketStarts_, bucketOf,
                 [&](std::uint32_t i, std::uint32_t position) { sortedItems_[position] = items[i]; });
    return sortedItems_;
}

void DrawOrder::findRuns(std::span<const VisibleItem> items, std::size_t slices, std::size_t groupCount) {
    runs_.clear();
    runOfItem_.resize(items.size());
    latestRunOfSide_.resize(2 * groupCount);
    for (std::size_t slice = 0; slice < slices; ++slice) {
        const std::size_t firstRun = runs_.size();
        const std::size_t end = (slice + 1) * items.size() / slices;
        for (std::size_t i = slice * items.size() / slices; i < end; ++i) {
            const GroupSide side = items[i].side;
            // Entries left from other slices and frames fail this test, so the array is never cleared.
            std::uint32_t& run = latestRunOfSide_[side.number()];
            if (run < firstRun || run >= runs_.size() || runs_[run].side != side) {
                run = static_cast<std::uint32_t>(runs_.size());
                runs_.push_back({side, 0, 0});
            }
            ++runs_[run].count;
            runOfItem_[i] = run;
        }
    }
}

void DrawOrder::arrangeSolid(const VisibleSet& visible, BatchTable& batches, Slicing slicing) {
    const std::span<const VisibleItem> items = visible.isRoughlyInOrder ? visible.solid : sortByDepth(visible);
    findRuns(items, countSlices(slicing, items.size()), batches.groupCount());

    const auto drawCallOf = [&](std::uint32_t run) {
        const GroupSide side = runs_[run].side;
        return 2 * batches.batchOf(side.group()).rank + (side.isMirrored() ? 1 : 0);
    };
    runOrder_.resize(runs_.size());
    countingSort(runs_.size(), 2 * batches.rankBatches(), bucketStarts_, drawCallOf,
                 [&](std::uint32_t run, std::uint32_t position) { runOrder_[position] = run; });

    auto placed = static_cast<std::uint32_t>(visible.cut.size());
    for (const std::uint32_t index : runOrder_) {
        Run& run = runs_[index];
        addRange(batches, run.side, placed, run.count);
        run.next = placed;
        placed += run.count;
    }
    for (std::size_t i = 0; i < items.size(); ++i) items_[runs_[runOfItem_[i]].next++] = items[i];
}

void DrawOrder::arrangeSeeThrough(const VisibleSet& visible, const BatchTable& batches) {
    sortedItems_.assign(visible.seeThrough.begin(), visible.seeThrough.end());
    std::ranges::sort(sortedItems_, [](const VisibleItem& a, const VisibleItem& b) {
        return a.depth != b.depth ? a.depth > b.depth : a.slot < b.slot;
    });

    const std::size_t first = items_.size();
    const auto add = [&](VisibleItem item, std::uint32_t flags) {
        item.materialAndFlags |= flags;
        if (items_.size() > first && items_.back().side == item.side)
            ++ranges_.back().instanceCount;
        else
            addRange(batches, item.side, static_cast<std::uint32_t>(items_.size()), 1);
        items_.push_back(item);
    };
    for (const Queue queue : {Queue::Transmissive, Queue::Blended}) {
        for (const VisibleItem& item : sortedItems_) {
            const Batch& batch = batches.batchOf(item.side.group());
            if (batch.queue != queue) continue;
            if (isSeeThroughShell(batch)) {
                add(item, GpuInstance::BackOnly);
                add(item, GpuInstance::FrontOnly);
            } else {
                add(item, 0);
            }
        }
    }
}

void DrawOrder::addRange(const BatchTable& batches, GroupSide side, std::uint32_t firstInstance, std::uint32_t count) {
    const GroupInfo& group = batches.info(side.group());
    if (draws_.empty() || draws_.back().batch != group.batch || draws_.back().isMirrored != side.isMirrored())
        draws_.push_back({group.batch, side.isMirrored(), static_cast<std::uint32_t>(ranges_.size()), 0});
    ++draws_.back().rangeCount;
    ranges_.push_back({group.indexCount, count, group.firstIndex, 0, firstInstance});
    rangeGroups_.push_back(side.group());
}

} // namespace sheaf
