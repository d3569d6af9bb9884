#include "batch/software/sifted_drawer.hpp"

#include "core/prefetch.hpp"

namespace sheaf {
namespace {

/// With fewer triangles, clearing the sieve's depths would cost more than it saves.
constexpr std::uint64_t fewestSifted = 4096, mostPixelsPerSifted = 100;
/// Where it finds little but back faces, the sieve costs more than it saves, and rests for a while.
constexpr std::uint64_t mostPercentKept = 35;
constexpr int passesBetweenTries = 30;
constexpr std::size_t mostIndicesAtOnce = 3 << 13;

/// What the drawer notes on a list.
struct Rest {
    int passesLeft;
};

/// A small mesh is over before the processor would think of fetching it.
void prefetchStart(const auto& array) {
    constexpr std::size_t cacheLine = 64, lines = 12;
    const std::span bytes = std::as_bytes(array);
    for (std::size_t i = 0; i < std::min(bytes.size(), lines * cacheLine); i += cacheLine) prefetch(&bytes[i]);
}

} // namespace

void SiftedDrawer::begin(const ListInPass& list) {
    list_ = nullptr;
    siftedCount_ = keptCount_ = 0;
    for (const DrawOrder::Draw& draw : list.order.draws())
        if (draw.batch->isIn(list.pass) && canBeSifted(*draw.batch))
            siftedCount_ += countIndices(list.order.rangesOf(draw));
    if (!isWorthIt(list)) return;
    if (Rest* rest = std::any_cast<Rest>(&list.notes); rest && rest->passesLeft > 0) {
        --rest->passesLeft;
        return;
    }
    sieve_.begin(list.pass, list.viewProjection);
    list_ = &list;
}

bool SiftedDrawer::isWorthIt(const ListInPass& list) const {
    // Without multi-draw, each instance would be a call. The sieve rounds corners as finely as llvmpipe does.
    const Capabilities& device = renderer_.capabilities();
    if (!device.multiDraw || device.subpixelBits < 8 || !TriangleSieve::suits(list.pass)) return false;
    // A mesh that has changed since the cull no longer has the triangles that the device has.
    if (!list.stores.meshes.isCurrent()) return false;
    const std::uint64_t pixels = std::uint64_t(list.pass.size.x) * list.pass.size.y;
    return siftedCount_ / 3 >= std::max(fewestSifted, pixels / mostPixelsPerSifted);
}

void SiftedDrawer::end() {
    if (list_ && keptCount_ * 100 > siftedCount_ * mostPercentKept) list_->notes = Rest{passesBetweenTries};
    list_ = nullptr;
}

void SiftedDrawer::prefetchAfter(std::size_t range) const {
    const DrawOrder& order = list_->order;
    const BatchTable& batches = list_->stores.batches;
    if (range + 2 >= order.ranges().size()) return;
    prefetch(&batches.shape(order.rangeGroups()[range + 2]));
    prefetch(&batches.info(order.rangeGroups()[range + 2]));
    prefetch(&list_->instances.transform(order.items()[order.ranges()[range + 2].firstInstance].slot));
    const GroupShape& next = batches.shape(order.rangeGroups()[range + 1]);
    prefetchStart(next.indices);
    prefetchStart(next.positions);
}

void SiftedDrawer::draw(DrawCall call, const Batch& batch, FlushPlan& flushes) {
    const DrawOrder& order = list_->order;
    const BatchTable& batches = list_->stores.batches;
    const bool isSolid = batch.isSolid();
    indices_.clear();
    ranges_.clear();
    for (const DrawRange& range : std::exchange(call.ranges, {})) {
        const std::size_t number = &range - order.ranges().data();
        prefetchAfter(number);
        const std::uint32_t group = order.rangeGroups()[number];
        const GroupShape& shape = batches.shape(group);
        const std::span all = shape.indices.subspan(range.first - batches.info(group).firstIndex, range.count);
        for (std::uint32_t item = range.firstInstance; item < range.firstInstance + range.instanceCount; ++item) {
            const Transform& world = list_->instances.transform(order.items()[item].slot);
            const TriangleSieve::Subject subject{.positions = shape.positions.data(),
                                                 .reach = shape.reach,
                                                 .firstVertex = shape.firstVertex,
                                                 .basis = world.basis,
                                                 .offset = world.translation - list_->origin,
                                                 .cull = call.state.cull,
                                                 .frontIsClockwise = call.state.frontIsClockwise,
                                                 .isSolid = isSolid};
            for (std::size_t done = 0; done < all.size(); done += mostIndicesAtOnce) {
                const std::span some = all.subspan(done, std::min(mostIndicesAtOnce, all.size() - done));
                const auto first = static_cast<std::uint32_t>(indices_.size());
                sieve_.sift(subject, some, indices_);
                const auto kept = static_cast<std::uint32_t>(indices_.size() - first);
                if (kept > 0) ranges_.push_back({kept, 1, first, 0, item});
                if (!flushes.advance(some.size())) continue;
                send(call, batch);
                renderer_.flush();
            }
        }
    }
    send(call, batch);
}

void SiftedDrawer::send(DrawCall& call, const Batch& batch) {
    if (ranges_.empty()) return;
    if (indexBuffer_.empty())
        indexBuffer_ = renderer_.createBuffer({.usage = BufferUsage::Dynamic, .role = BufferRole::Indices});
    const std::span bytes = std::as_bytes(std::span(indices_));
    std::ranges::copy(bytes, renderer_.mapBuffer(indexBuffer_, bytes.size()).begin());
    renderer_.unmapBuffer(indexBuffer_);

    call.geometry = batch.pool->geometryWith(indexBuffer_);
    call.ranges = ranges_;
    renderer_.draw(call);
    keptCount_ += indices_.size();
    indices_.clear();
    ranges_.clear();
}

} // namespace sheaf
