#pragma once

#include "batch/software/flush_plan.hpp"
#include "batch/software/triangle_sieve.hpp"
#include "batch/submission/driver_paths.hpp"

namespace sheaf {

/// Sends each instance as a range of its own, with just the triangles that pass a `TriangleSieve`.
class SiftedDrawer {
public:
    explicit SiftedDrawer(IRenderer& renderer) : renderer_(renderer) {}

    /// Decides whether sifting is worth it for this list, which must last until `end`.
    void begin(const ListInPass& list);
    [[nodiscard]] bool takes(const Batch& batch) const { return list_ && canBeSifted(batch); }
    void draw(DrawCall call, const Batch& batch, FlushPlan& flushes);
    void end();

private:
    static bool canBeSifted(const Batch& batch) {
        return batch.queue <= Queue::Masked && batch.technique->isRigid() && batch.technique->traits().hasUsualDepth();
    }
    [[nodiscard]] bool isWorthIt(const ListInPass& list) const;
    void prefetchAfter(std::size_t range) const;
    /// Draws what has passed the sieve so far.
    void send(DrawCall& call, const Batch& batch);

    IRenderer& renderer_;
    /// Null unless the current list is sifted.
    const ListInPass* list_ = nullptr;
    TriangleSieve sieve_;
    std::vector<std::uint32_t> indices_;
    std::vector<DrawRange> ranges_;
    Owned<BufferId> indexBuffer_;
    /// The indices that go into the sieve in this pass, and those that have come out.
    std::uint64_t siftedCount_ = 0, keptCount_ = 0;
};

} // namespace sheaf
