#include "batch/visibility/part_kinds.hpp"

#include <algorithm>

namespace sheaf {
namespace {

void listKindsOfItems(const BatchTable& batches, VisibleSet& visible) {
    std::vector<PartKind>& kinds = visible.kinds;
    const Batch* last = nullptr;
    const auto note = [&](const VisibleItem& item) {
        const Batch& batch = batches.batchOf(item.side.group());
        if (std::exchange(last, &batch) == &batch) return;
        const auto place = std::ranges::lower_bound(kinds, batch.kind);
        if (place == kinds.end() || *place != batch.kind) kinds.insert(place, batch.kind);
    };
    for (const VisibleItem& item : visible.solid) note(item);
    for (const VisibleItem& item : visible.seeThrough) note(item);
    for (const VisibleSet::CutItem& cut : visible.cut) note(cut.item);
}

void listKindsOfQueues(VisibleSet& visible) {
    for (const Queue queue : {Queue::Opaque, Queue::Masked, Queue::Underlay, Queue::Transmissive, Queue::Blended})
        if (visible.summary.has(queue)) visible.kinds.push_back({.queue = queue});
}

} // namespace

void sortOutKinds(BatchTable& batches, VisibleSet& visible) {
    batches.rankBatches();
    visible.kinds.clear();
    if (batches.hasUnusualKinds())
        listKindsOfItems(batches, visible);
    else
        listKindsOfQueues(visible);
    visible.summary.kinds = visible.kinds;

    if (visible.viewpoint.sortsBlended) return;
    std::erase_if(visible.seeThrough, [&](const VisibleItem& item) {
        const PartKind& kind = batches.batchOf(item.side.group()).kind;
        const bool needsOrder =
            kind.queue != Queue::Blended || kind.order != 0 || (kind.traits & PartKind::SkipsDepthTest) != 0;
        if (!needsOrder) visible.solid.push_back(item);
        return !needsOrder;
    });
}

} // namespace sheaf
