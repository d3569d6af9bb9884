#pragma once

#include "batch/flush_plan.hpp"
#include "batch/list_state.hpp"
#include "batch/triangle_sieve.hpp"

namespace sheaf {

/// Issues the draw calls of a prepared list.
class ListDrawer {
public:
    explicit ListDrawer(GpuLibrary& library) : library_(library) {}

    void draw(DrawList::State& list, const DrawPass& pass, DeformationTable& deformations);

private:
    /// Plans the flushes and readies the sieve. Returns whether that is worth using.
    bool prepareForSoftware(DrawList::State& list, const DrawPass& pass, const glm::mat4& viewProjection);
    void bindMaps(Batch& batch, ProgramId program);
    void drawWhole(DrawCall call);
    /// Sends each instance as a range of its own, with just the triangles that pass the sieve.
    void drawSifted(DrawCall call, const Batch& batch, const DrawList::State& list);
    void prefetchAfter(std::size_t range, const DrawList::State& list) const;
    void drawOneByOne(DrawCall call, const Material& material, const DrawList::State& list, const DrawPass& pass);

    GpuLibrary& library_;
    std::vector<Uniform> uniforms_;
    FlushPlan flushes_;
    TriangleSieve sieve_;
    std::vector<std::uint32_t> siftedIndices_;
    std::vector<DrawRange> siftedRanges_;
    /// The indices that go into the sieve in this pass, and those that have come out.
    std::uint64_t siftedCount_ = 0, keptCount_ = 0;
};

} // namespace sheaf
