#pragma once

#include "batch/programs/shader_blocks.hpp"
#include "batch/submission/edge_runs.hpp"

#include <sheaf/gpu/uniform_block.hpp>

namespace sheaf {

/// Draws the edges of what a cull found: in one call for all that is rigid and one for all that bends, on every tier.
///
/// To the device, each run of edges is an instance of the same few rectangles. The vertex shader reads an edge for each
/// from the edge table, and folds up those that are no crease, border or silhouette.
class EdgeDrawer {
public:
    EdgeDrawer(SharedStores& stores, const PartTable& parts, const InstanceStore& instances,
               DeformationTable& deformations)
        : stores_(stores), deformations_(deformations), runs_(parts, instances) {}

    void draw(const VisibleSet& visible, const DrawPass& pass, const EdgeLines& lines);

private:
    struct Variant {
        std::string defines;
        bool bends;
        std::shared_ptr<ProgramCache::Program> program;
    };

    void makeGeometry();
    [[nodiscard]] ProgramId programFor(std::string_view defines, bool bends);
    void drawRuns(std::span<const PlacedEdgeRun> runs, ProgramId program);

    SharedStores& stores_;
    DeformationTable& deformations_;
    EdgeRuns runs_;
    std::vector<Variant> variants_;
    Owned<BufferId> indices_, instances_;
    Owned<GeometryId> rectangles_;
    UniformBlock<ViewUniforms> viewBlock_;
    std::vector<Uniform> uniforms_;
};

} // namespace sheaf
