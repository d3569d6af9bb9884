#pragma once

#include "batch/submission/driver_paths.hpp"
#include "batch/submission/prepared_list.hpp"
#include "batch/submission/wire_indices.hpp"
#include "batch/visibility/point_chooser.hpp"

namespace sheaf {

/// What a pass looks through, for positions that are relative to `origin`.
[[nodiscard]] ViewUniforms viewUniformsOf(const DrawPass& pass, const Viewpoint& viewpoint);

/// Issues the draw calls for what a cull found.
class ListDrawer {
public:
    ListDrawer(SharedStores& stores, DriverPaths& driver, const InstanceStore& instances,
               DeformationTable& deformations, const PartTable& parts)
        : stores_(stores), driver_(driver), instances_(instances), deformations_(deformations),
          points_(instances, parts) {}

    /// `motion` is the log of the pass's history, or null.
    void draw(const VisibleSet& visible, PreparedList& prepared, const DrawPass& pass, const MotionLog* motion);
    /// Has the driver start on the programs that `draw` would need, and says whether all of them are done.
    bool compile(const VisibleSet& visible, PreparedList& prepared, const DrawPass& pass);

private:
    /// Orders and uploads whatever this pass is the first to need.
    const InstanceBuffer& prepare(const VisibleSet& visible, PreparedList& prepared, const DrawPass& pass,
                                  const MotionLog* motion);
    /// Fills `uniforms_` with what every draw of the pass reads.
    void setPassUniforms(const Viewpoint& viewpoint, PreparedList& prepared, const DrawPass& pass,
                         const InstanceBuffer& buffer);
    void drawBatches(const Viewpoint& viewpoint, PreparedList& prepared, const DrawPass& pass, BufferId instances);
    /// Adds the batch's maps to the uniforms.
    void drawWithEffect(DrawCall call, Batch& batch, const DrawOrder& order, const DrawPass& pass);
    void addMaps(Batch& batch, ProgramId program);
    /// A plain program takes each instance's matrices as uniforms.
    void drawOneByOne(DrawCall call, const Batch& batch, const DrawOrder& order, const DrawPass& pass);

    SharedStores& stores_;
    DriverPaths& driver_;
    const InstanceStore& instances_;
    DeformationTable& deformations_;
    PointChooser points_;
    WireIndices wires_{stores_};
    /// Those of the pass.
    std::vector<Uniform> uniforms_;
    /// Where among them the view's block is.
    std::size_t viewUniform_ = 0;
    /// Those of a batch and then of the pass, so that a plain program's own names win.
    std::vector<Uniform> batchUniforms_;
};

} // namespace sheaf
