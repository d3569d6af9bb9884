#include "batch/gpu_instance.hpp"
#include "batch/list_state.hpp"
#include "core/prefetch.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

// Instances whose order is free are arranged by two counting sorts, with no comparisons:
//
//     queue | effect | technique | textures | mirrored | depth slice | index range | depth
//     '------------- one draw call -------------------'
//     '------------------------ one range of a multi-draw -------------------------'
//
// Within a slice, index ranges are in the order of their nearest instances.
namespace sheaf {
namespace {

constexpr std::uint32_t depthBuckets = 256;
/// More slices hide more pixels behind nearer ones, and cost more ranges.
constexpr std::size_t maxDepthSlices = 4, minSliceInstances = 256;

/// Calls `place(i, position)` for each `i` below `count`, with positions in stable order of `bucketOf(i)`.
template <class BucketOf, class Place>
void countingSort(std::size_t count, std::size_t buckets, std::vector<std::uint32_t>& starts, BucketOf bucketOf,
                  Place place) {
    starts.assign(buckets + 1, 0);
    for (std::uint32_t i = 0; i < count; ++i) ++starts[bucketOf(i) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::uint32_t i = 0; i < count; ++i) place(i, starts[bucketOf(i)]++);
}

} // namespace

DrawList::DrawList() : state_(std::make_unique<State>()) {}
DrawList::DrawList(DrawList&&) noexcept = default;
DrawList& DrawList::operator=(DrawList&&) noexcept = default;
DrawList::~DrawList() = default;

const DrawList::Summary& DrawList::summary() const {
    return state_->summary;
}

void DrawList::State::prepare(GpuLibrary& library, const InstanceStore& instances) {
    if (isPrepared) return;
    // Arranging uses `free` up, so after a failure the list counts as out of date.
    source = nullptr;
    ranges.clear();
    rangeGroups.clear();
    draws.clear();
    maySift_ = library.canSift();
    items.resize(cut.size() + free.size());
    library.rankBatches();
    arrangeCut(library);
    arrangeFree(library);
    arrangeOrdered(library);
    upload(library.renderer, instances);
    source = &instances;
    isPrepared = true;
}

void DrawList::State::arrangeCut(const GpuLibrary& library) {
    std::ranges::sort(cut, {}, [&](const CutItem& one) {
        return std::tuple(library.groupInfos[one.item.side / 2].batch->rank, one.item.side % 2, one.item.depth);
    });
    for (std::uint32_t i = 0; i < cut.size(); ++i) {
        items[i] = cut[i].item;
        for (const ClusterSpan& span : std::span(spans).subspan(cut[i].firstSpan, cut[i].spanCount)) {
            constexpr std::uint32_t indices = 3 * Cluster::triangles;
            addRange(library, cut[i].item.side, i, 1);
            DrawRange& range = ranges.back();
            range.first += span.first * indices;
            range.count = std::min(range.count - span.first * indices, span.count * indices);
        }
    }
}

void DrawList::State::sortFreeByDepth() {
    const auto nearest = static_cast<float>(summary.bounds.min.z);
    const auto scale = static_cast<float>((depthBuckets - 1) / std::max(summary.bounds.size().z, 1e-30));
    byDepth_.resize(free.size());
    countingSort(
        free.size(), depthBuckets, counts_,
        [&](std::uint32_t i) {
            return std::min(static_cast<std::uint32_t>((free[i].depth - nearest) * scale), depthBuckets - 1);
        },
        [&](std::uint32_t i, std::uint32_t position) { byDepth_[position] = free[i]; });
    free.swap(byDepth_);
}

void DrawList::State::arrangeFree(GpuLibrary& library) {
    if (!isRoughlyInOrder) sortFreeByDepth();
    // Without multi-draw each range is a call, which costs more than the order saves.
    std::size_t slices = library.renderer.capabilities().multiDraw
                             ? std::clamp<std::size_t>(free.size() / minSliceInstances, 1, maxDepthSlices)
                             : 1;
    // A software driver gains more from the order than from long ranges.
    if (maySift_) slices = std::max(slices, free.size() / 32);
    runs_.clear();
    runOfSide_.resize(2 * library.groupInfos.size());
    for (std::size_t slice = 0; slice < slices; ++slice) {
        const std::size_t firstRun = runs_.size();
        for (std::size_t i = slice * free.size() / slices, end = (slice + 1) * free.size() / slices; i < end; ++i) {
            Item& item = free[i];
            // Entries left from other slices and frames fail this test, so the array is never cleared.
            std::uint32_t& run = runOfSide_[item.side];
            if (run < firstRun || run >= runs_.size() || runs_[run].side != item.side) {
                run = static_cast<std::uint32_t>(runs_.size());
                runs_.push_back({item.side, 0, 0});
            }
            ++runs_[run].count;
            item.side = run;
        }
    }

    const std::size_t batches = library.rankBatches();
    runOrder_.resize(runs_.size());
    countingSort(
        runs_.size(), 2 * batches, counts_,
        [&](std::uint32_t i) { return 2 * library.groupInfos[runs_[i].side / 2].batch->rank + runs_[i].side % 2; },
        [&](std::uint32_t i, std::uint32_t position) { runOrder_[position] = i; });

    auto placed = static_cast<std::uint32_t>(cut.size());
    for (const std::uint32_t index : runOrder_) {
        Run& run = runs_[index];
        addRange(library, run.side, placed, run.count);
        run.next = std::exchange(placed, placed + run.count);
    }
    for (const Item& item : free) items[runs_[item.side].next++] = item;
}

void DrawList::State::arrangeOrdered(const GpuLibrary& library) {
    const auto batchOf = [&](const Item& item) { return library.groupInfos[item.side / 2].batch; };
    const auto drawnBefore = [](const Item& a, const Item& b) {
        return a.depth != b.depth ? a.depth > b.depth : a.slot < b.slot;
    };
    std::ranges::sort(ordered, drawnBefore);

    const auto add = [&](Item item, std::uint32_t flags) {
        item.materialAndFlags |= flags;
        if (items.size() > cut.size() + free.size() && items.back().side == item.side)
            ++ranges.back().instanceCount;
        else
            addRange(library, item.side, static_cast<std::uint32_t>(items.size()), 1);
        items.push_back(item);
    };
    for (const Queue queue : {Queue::Transmissive, Queue::Blended}) {
        for (const Item& item : ordered) {
            const Batch& batch = *batchOf(item);
            if (batch.queue != queue) continue;
            // The far side of a see-through shell goes first. The shader tells the sides apart, so the batch holds.
            if (queue == Queue::Blended && batch.technique->layout().defines("DOUBLE_SIDED") && !batch.plainMaterial &&
                batch.topology == Topology::Triangles) {
                add(item, GpuInstance::BackOnly);
                add(item, GpuInstance::FrontOnly);
            } else {
                add(item, 0);
            }
        }
    }
}

void DrawList::State::addRange(const GpuLibrary& library, std::uint32_t side, std::uint32_t firstInstance,
                               std::uint32_t count) {
    const Group::Info& group = library.groupInfos[side / 2];
    const bool mirrored = side % 2 != 0;
    if (draws.empty() || draws.back().batch != group.batch || draws.back().mirrored != mirrored)
        draws.push_back({group.batch, mirrored, static_cast<std::uint32_t>(ranges.size()), 0});
    ++draws.back().rangeCount;
    ranges.push_back({group.indexCount, count, group.firstIndex, 0, firstInstance});
    if (maySift_) rangeGroups.push_back(side / 2);
}

std::uint32_t DrawList::State::describe(std::size_t item, const InstanceStore& instances) {
    // As `describeInstance` in sheaf/instance.vert reads it. Floats hold 16 bits of a number at a time.
    struct {
        glm::mat3 previousBasis;
        glm::vec3 previousOffset;
        glm::vec4 low, high, deformations;
    } data;
    const std::uint32_t slot = items[item].slot;
    const Transform& previous = instances.previousTransform(slot);
    const Identity& identity = instances.identity(slot);
    const glm::uvec4 numbers(identity.id, identity.label, identity.part,
                             (instances.key(slot).flags & InstanceStore::Key::Blurs) != 0);
    data = {previous.basis,
            previous.translation - origin,
            numbers & 0xFFFFU,
            numbers >> 16U,
            {instances.deformationEntry(slot), instances.previousDeformationEntry(slot), 0, 0}};

    constexpr std::size_t count = sizeof(data) / sizeof(glm::vec4);
    std::memcpy(static_cast<void*>(dataTable_->edit(item * count, count).data()), &data, sizeof(data));
    return static_cast<std::uint32_t>(item * count);
}

void DrawList::State::upload(IRenderer& renderer, const InstanceStore& instances) {
    if (buffer.renderer() != &renderer) {
        buffer = renderer.createBuffer({.usage = BufferUsage::Dynamic});
        dataTable_.reset();
    }
    if (isForData && !dataTable_) dataTable_.emplace(renderer);

    constexpr std::size_t lookAhead = 16;
    const InstanceStore::Appearance plain;
    std::byte* out = renderer.mapBuffer(buffer, items.size() * sizeof(GpuInstance)).data();
    for (std::size_t i = 0; i < items.size(); ++i, out += sizeof(GpuInstance)) {
        prefetch(&instances.transform(items[std::min(i + lookAhead, items.size() - 1)].slot));
        const Item& item = items[i];
        const Transform& world = instances.transform(item.slot);
        const bool isPlain = (item.materialAndFlags & hasAppearance) == 0;
        const auto& look = isPlain ? plain : instances.appearance(item.slot);
        std::uint32_t entry = isPlain ? 0 : instances.deformationEntry(item.slot);
        if (isForData) entry = describe(i, instances);
        new (out) GpuInstance{
            world.basis, world.translation - origin, look.parameters, look.tint, item.materialAndFlags | look.gpuFlags,
            entry};
    }
    renderer.unmapBuffer(buffer);
    if (isForData) dataTexture = dataTable_->upload();
}

} // namespace sheaf
